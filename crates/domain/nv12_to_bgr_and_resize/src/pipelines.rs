//! The launches of each order. Each gives its median time.

use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::{Bgr, ColourMatrix, Nv12};
use simt_host::Timer;

use crate::frames::Frames;
use crate::memory::Memory;

/// A batch on the device, and what is to become of it.
pub(crate) struct Job {
    pub(crate) input: Memory<u8>,
    pub(crate) batch: usize,
    pub(crate) from: Nv12,
    pub(crate) to: Bgr,
    pub(crate) matrix: ColourMatrix,
    pub(crate) blends: bool,
    pub(crate) is_managed: bool,
}

impl Job {
    /// Only small NV12 frames lie between the launches. They are rounded to bytes, and have a quarter
    /// of the results' resolution in colour. It gives those too.
    pub(crate) fn resize_then_convert(
        &self,
        gpu: &Gpu,
        result: &mut Memory<f32>,
    ) -> Result<(Duration, Frames)> {
        let Self { from, to, matrix, blends, .. } = *self;
        let resize_nv12 = gpu.kernel(kernels::resize_nv12)?;
        let convert = gpu.kernel(kernels::convert)?;
        let small = Nv12 { size: to.size, pitch: to.size[0].next_multiple_of(2) };
        let mut between = self.poisoned::<u8>(small.frame_len())?;

        let config = self.thread_per_pixel(to.size);
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let input = self.input.lend_read_only(scope);
            let between = between.lend(scope);
            let result = result.lend(scope);
            for _ in 0..timed_runs(gpu) {
                timer.time(|| {
                    scope.launch(
                        &resize_nv12,
                        config,
                        &stream,
                        (input, from, blends, between, small),
                    )?;
                    scope.launch(&convert, config, &stream, (between, small, matrix, result, to))
                })?;
            }
            Ok(())
        })?;
        Ok((timer.median()?, Frames { layout: small, bytes: between.to_vec()? }))
    }

    /// Large BGR frames lie between the launches, with eight times the bytes of the input.
    pub(crate) fn convert_then_resize(
        &self,
        gpu: &Gpu,
        result: &mut Memory<f32>,
    ) -> Result<Duration> {
        let Self { from, to, matrix, blends, .. } = *self;
        let convert = gpu.kernel(kernels::convert)?;
        let resize_bgr = gpu.kernel(kernels::resize_bgr)?;
        let large = Bgr { size: from.size, pitch: from.size[0] };
        let mut between = self.poisoned::<f32>(large.frame_len())?;

        let each_large = self.thread_per_pixel(from.size);
        let each_small = self.thread_per_pixel(to.size);
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let input = self.input.lend_read_only(scope);
            let between = between.lend(scope);
            let result = result.lend(scope);
            for _ in 0..timed_runs(gpu) {
                timer.time(|| {
                    scope.launch(
                        &convert,
                        each_large,
                        &stream,
                        (input, from, matrix, between, large),
                    )?;
                    scope.launch(
                        &resize_bgr,
                        each_small,
                        &stream,
                        (between, large, blends, result, to),
                    )
                })?;
            }
            Ok(())
        })?;
        Ok(timer.median()?)
    }

    /// One launch, and no memory but the input and the result.
    pub(crate) fn fused(&self, gpu: &Gpu, result: &mut Memory<f32>) -> Result<Duration> {
        let Self { from, to, matrix, blends, .. } = *self;
        let convert_and_resize = gpu.kernel(kernels::convert_and_resize)?;

        let config = self.thread_per_pixel(to.size);
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let input = self.input.lend_read_only(scope);
            let arguments = (input, from, matrix, blends, result.lend(scope), to);
            for _ in 0..timed_runs(gpu) {
                timer.time(|| scope.launch(&convert_and_resize, config, &stream, arguments))?;
            }
            Ok(())
        })?;
        Ok(timer.median()?)
    }

    /// The results as RGBA pixels, one frame under the other.
    pub(crate) fn to_pixels(&self, gpu: &Gpu, result: &Memory<f32>) -> Result<Vec<[u8; 4]>> {
        let to_bytes = gpu.kernel(kernels::to_bytes)?;
        let [width, height] = self.to.size;
        let mut pixels = harness::poisoned(self.batch * (width * height) as usize)?;
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        simt_host::scope(|scope| {
            let arguments = (result.lend_read_only(scope), self.to, &mut pixels);
            scope.launch(&to_bytes, self.thread_per_pixel(self.to.size), &stream, arguments)
        })?;
        Ok(pixels.as_host_vec()?)
    }

    /// Room for a batch of frames of this many elements.
    pub(crate) fn poisoned<T: simt::Element>(&self, frame_len: usize) -> Result<Memory<T>> {
        Memory::poisoned(self.batch * frame_len, self.is_managed)
    }

    /// A warp lies along a row, and the grid has a layer for each frame.
    fn thread_per_pixel(&self, [width, height]: [u32; 2]) -> LaunchConfig {
        LaunchConfig::new((width.div_ceil(32), height.div_ceil(8), self.batch as u32), (32, 8))
    }
}

fn timed_runs(gpu: &Gpu) -> usize {
    gpu.default_size(21, 1)
}
