//! cuFFT: discrete Fourier transforms in one, two or three dimensions.
//!
//! | for | use |
//! |---|---|
//! | complex numbers, one array or a batch | [`ComplexFft`] |
//! | real numbers, in about half the time and memory | [`RealFft`] |
//! | work of your own inside a transform | [`LoadCallback`] |
//! | an array that is spread over several GPUs | [`MultiGpuFft`] |
//!
//! A shape lists its sides as Rust nests arrays: `[rows, columns]`. No transform divides by the number
//! of elements, so going forward and back multiplies the data by it. A side is fastest if it has no prime
//! factor above 7.

mod callback;
mod complex;
mod multi_gpu;
mod plan;
mod real;
mod sys;

pub use callback::LoadCallback;
pub use complex::{ComplexFft, Interleaved};
pub use multi_gpu::{MultiGpuFft, Part, Spread};
pub use real::RealFft;

/// Which way a transform goes. Its number is the sign of the exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From a signal to its spectrum.
    Forward = -1,
    /// From a spectrum to its signal, times the number of elements.
    Inverse = 1,
}

#[test]
fn nothing_poses_as_cufft_on_the_cpu_device() {
    let gpu = simt_host::Gpu::open(simt_host::Target::cpu()).unwrap();
    let errors = [
        ComplexFft::<f32>::new(&gpu, &[8]).err(),
        RealFft::<f64>::new(&gpu, &[8, 8]).err(),
        MultiGpuFft::<f32>::new(&[&gpu, &gpu], &[64]).err(),
    ];
    assert_eq!(errors.map(|error| error.unwrap().kind()), [simt_host::ErrorKind::Unsupported; 3]);
}
