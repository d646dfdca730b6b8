//! Runs the kernels on the CPU device, between transforms that the host does.

use fft_trial::{forward_2d, inverse_2d, narrow, widen};
use harness::testing::checks_notice;
use simt_host::{GpuCode, Module, Result, poisoned};

use super::*;

type Waves = DeviceBuffer<Complex<f32>>;

struct Rig<'a> {
    module: &'a Module,
    stream: Stream,
    sizes: Sizes,
}

impl Rig<'_> {
    /// Pads `values` of `size` with one of the two kernels for that, and gives their packed spectrum.
    fn packed_spectrum(&self, pad: Padder, values: &[f32], size: [usize; 2]) -> Result<Waves> {
        let Self { module, stream, sizes } = self;
        let values = DeviceBuffer::from_slice(values)?;
        let mut padded = poisoned(sizes.len())?;
        let to = ViewMut2d::args(&mut padded, sizes.padded);
        module.kernel(pad)?.run(
            self.grid(),
            stream,
            (View2d::args(&values, size), sizes.anchor, to),
        )?;

        let padded = padded.as_host_vec()?;
        let pairs: Vec<_> =
            padded.chunks(2).map(|pair| widen(Complex::new(pair[0], pair[1]))).collect();
        let packed: Vec<_> =
            forward_2d(&pairs, sizes.packed()[0]).into_iter().map(narrow).collect();
        Ok(DeviceBuffer::from_slice(&packed)?)
    }

    fn unpack(&self, packed: &Waves) -> Result<Waves> {
        let Self { module, stream, sizes } = self;
        let mut spectrum = poisoned(sizes.unpacked().iter().product())?;
        let from = View2d::args(packed, sizes.packed());
        let to = ViewMut2d::args(&mut spectrum, sizes.unpacked());
        module.kernel(kernels::unpack)?.run(self.grid(), stream, (from, to))?;
        Ok(spectrum)
    }

    fn with_three_kernels(&self, filter: &Waves, packed: &mut Waves) -> Result<()> {
        let Self { module, stream, sizes } = self;
        let mut spectrum = self.unpack(packed)?;
        let config = LaunchConfig::covering(spectrum.len(), 256);
        module.kernel(kernels::multiply)?.run(
            config,
            stream,
            (filter, sizes.scale(), &mut spectrum),
        )?;
        let from = View2d::args(&spectrum, sizes.unpacked());
        let to = ViewMut2d::args(packed, sizes.packed());
        module.kernel(kernels::pack)?.run(self.grid(), stream, (from, to))
    }

    fn with_a_fused_kernel(&self, filter: &Waves, packed: &mut Waves) -> Result<()> {
        let Self { module, stream, sizes } = self;
        let filter = View2d::args(filter, sizes.unpacked());
        let arguments = (filter, sizes.scale(), ViewMut2d::args(packed, sizes.packed()));
        module.kernel(kernels::multiply_packed)?.run(self.grid(), stream, arguments)
    }

    /// It is large enough for any of the kernels.
    fn grid(&self) -> LaunchConfig {
        LaunchConfig::covering_2d(self.sizes.padded, BLOCK)
    }
}

type Padder = fn() -> simt::Kernel<(View2d<f32>, [u32; 2], ViewMut2d<f32>)>;

#[test]
fn the_kernels_give_the_direct_convolution_and_a_small_error_fails() -> Result<()> {
    let gpu = simt_host::Gpu::for_test()?;
    let module = gpu.module(GpuCode::CPU_ONLY)?;
    // The second image leaves no padding to spare.
    for (image, filter) in [([1, 1], [1, 1]), ([59, 10], [6, 7]), ([3, 40], [9, 2])] {
        let sizes = Sizes::new(image, filter);
        let problem = Problem::random(sizes);
        let rig = Rig { module, stream: Stream::new(StreamFlags::DEFAULT, None)?, sizes };
        let filter =
            rig.unpack(&rig.packed_spectrum(kernels::pad_filter, &problem.filter, filter)?)?;

        for multiply in [Rig::with_three_kernels, Rig::with_a_fused_kernel] {
            let mut packed = rig.packed_spectrum(kernels::pad_image, &problem.image, image)?;
            multiply(&rig, &filter, &mut packed)?;
            let packed: Vec<_> = packed.as_host_vec()?.into_iter().map(widen).collect();
            let pairs = inverse_2d(&packed, sizes.packed()[0]);
            let padded: Vec<f32> = pairs.iter().flat_map(|z| [z.re as f32, z.im as f32]).collect();

            // Only the image's own pixels are checked, so only those are damaged.
            let place = |i: usize| i / image[0] * sizes.padded[0] + i % image[0];
            let pixels: Vec<f32> = (0..problem.image.len()).map(|i| padded[place(i)]).collect();
            let check = |report: &mut Report, pixels: &[f32]| {
                let mut padded = padded.clone();
                pixels.iter().enumerate().for_each(|(i, &pixel)| padded[place(i)] = pixel);
                problem.check(report, "pixels", &padded);
            };
            checks_notice(&pixels, |pixel| pixel + 1e-4, check);
        }
    }
    Ok(())
}
