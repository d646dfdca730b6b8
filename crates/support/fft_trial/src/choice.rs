//! The `--fft` flag of the simulations, whose subject is not cuFFT.

use std::fmt;

use harness::Gpu;

/// What does a simulation's Fourier transforms.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Fft {
    /// NVIDIA's library, which runs only on a GPU
    Cufft,
    /// A plain FFT in kernels of the sample's own
    Kernels,
}

impl Fft {
    /// cuFFT on a GPU, and the kernels on the CPU device.
    pub fn default_for(gpu: &Gpu) -> Self {
        if gpu.is_cpu() { Self::Kernels } else { Self::Cufft }
    }
}

impl fmt::Display for Fft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cufft => "cuFFT",
            Self::Kernels => "the sample's own kernels, and not cuFFT",
        })
    }
}
