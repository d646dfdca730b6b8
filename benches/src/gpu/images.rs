//! The cases whose baseline is a copy of the same square image, which nothing can beat by much.

use anyhow::Result;
use cust::memory::AsyncCopyDestination;
use cust::prelude::*;
use harness::{LaunchConfig, Sample, poisoned, sample};
use rayon::prelude::*;

use crate::contest::{Contest, Row, Size};
use crate::data::{random, verify};

struct Image {
    pixels: Vec<f32>,
    input: DeviceBuffer<f32>,
    size: Size,
    contest: Contest,
}

impl Image {
    fn new(sample: Sample, device: u32) -> Result<Self> {
        let contest = Contest::new(sample, device, "device-to-device copy")?;
        let size = contest.fit(16384, |side| 12 * side * side)?;
        let pixels = random(size.actual.pow(2), 1);
        Ok(Self { input: DeviceBuffer::from_slice(&pixels)?, pixels, size, contest })
    }

    /// Gives the row, and what `launch` wrote.
    fn against_copy(
        &self,
        case: &'static str,
        launch: impl Fn(&mut DeviceBuffer<f32>) -> Result<()>,
    ) -> Result<(Row, DeviceBuffer<f32>)> {
        let mut ours = poisoned(self.input.len())?;
        let mut copy = poisoned::<f32>(self.input.len())?;
        // SAFETY: both buffers live until the contest has waited for the stream.
        let copying = || Ok(unsafe { copy.async_copy_from(&self.input, &self.contest.stream) }?);
        let row = self.contest.time(case, self.size, || launch(&mut ours), copying)?;
        verify("the copy's", &copy, |i, pixel| pixel == self.pixels[i])?;
        Ok((row, ours))
    }
}

pub(crate) fn transpose(device: u32) -> Result<Vec<Row>> {
    use transpose_kernels::{BLOCK_ROWS, LARGE_TILE, TILE, large_tiles};
    let image = Image::new(sample!("transpose"), device)?;
    let kernel = image.contest.gpu.kernel(large_tiles)?;
    let side = image.size.actual;
    let tiles = side.div_ceil(LARGE_TILE) as u32;
    let config = LaunchConfig::new((tiles, tiles), (TILE as u32, BLOCK_ROWS as u32));
    // SAFETY: the buffers live until the contest has waited for the stream.
    let (row, ours) = image.against_copy("transpose", |output| unsafe {
        kernel.launch(
            config,
            &image.contest.stream,
            (&image.input, side as u32, side as u32, output),
        )
    })?;
    verify("our", &ours, |i, pixel| pixel == image.pixels[i % side * side + i / side])?;
    Ok(vec![row])
}

pub(crate) fn convolution(device: u32) -> Result<Vec<Row>> {
    use convolution_separable_kernels::{
        RADIUS, STRIP, STRIP_THREADS, Size, TAPS, WEIGHTS, filter_strips,
    };
    let image = Image::new(sample!("convolution_separable"), device)?;
    let kernel = image.contest.gpu.kernel(filter_strips)?;
    let side = image.size.actual;
    let weights: [f32; TAPS] = std::array::from_fn(|tap| (tap + 1) as f32 / 153.0);
    image.contest.gpu.set_constant(WEIGHTS, &weights)?;
    let size = Size { width: side as u32, height: side as u32 };
    let config = LaunchConfig::new(
        (size.width.div_ceil(STRIP.width), size.height.div_ceil(STRIP.height)),
        STRIP_THREADS,
    );
    // SAFETY: the buffers live until the contest has waited for the stream.
    let (row, ours) = image.against_copy("convolution", |output| unsafe {
        kernel.launch(config, &image.contest.stream, (&image.input, size, output))
    })?;

    // One pass at pixel `i`, whose coordinate along the pass is `at`.
    let pass = |pixels: &[f32], i: usize, at: usize, step: usize| -> f64 {
        let inside = RADIUS.saturating_sub(at)..TAPS.min(side + RADIUS - at);
        inside
            .map(|tap| f64::from(weights[tap]) * f64::from(pixels[i + tap * step - RADIUS * step]))
            .sum()
    };
    let across: Vec<f32> = (0..side * side)
        .into_par_iter()
        .map(|i| pass(&image.pixels, i, i % side, 1) as f32)
        .collect();
    // All terms are positive, and each passes through at most 34 roundings there and one here.
    let tolerance = 18.0 * f64::from(f32::EPSILON);
    verify("our", &ours, |i, pixel| {
        (f64::from(pixel) / pass(&across, i, i / side, side) - 1.0).abs() <= tolerance
    })?;
    Ok(vec![row])
}
