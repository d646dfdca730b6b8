//! The producer's loop and the consumer's.

use std::time::{Duration, Instant};

use anyhow::Context;
use cust::prelude::*;
use graphics_interop::egl::{Argb, EglStream, Memory, Plane};
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::{FRAME_STEP, Frame, PIXEL_STEP, Pixel};
use simt_host::foreign::BorrowedBuffer;

use crate::log::Log;

/// With two frames, each side can work on one.
pub(crate) const IN_FLIGHT: u8 = 2;

/// How long a side waits for the other, which may still be compiling its kernels.
const PATIENCE: Duration = Duration::from_secs(60);

/// Paints and presents `count` frames, and checks each when it returns.
pub(crate) fn produce(gpu: &Gpu, stream: &EglStream, size: [usize; 2], count: u32) -> Result<Log> {
    let paint = gpu.kernel(kernels::paint)?;
    let check_inverted = gpu.kernel(kernels::check_inverted)?;
    let queue = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut producer = stream.producer::<Argb>(size, Memory::Pitched, PATIENCE)?;
    let in_flight = count.min(IN_FLIGHT.into());
    let mut log = Log::default();

    // The last turns only take frames back.
    for turn in 0..count + in_flight {
        // 1. Get a frame: a new one at first, and later one that the consumer has inverted.
        let mut frame = if turn < in_flight {
            producer.new_frame()?
        } else {
            let start = Instant::now();
            let mut frame = producer.returned_frame()?;
            log.getting.push(start.elapsed());

            let mut planes = frame.planes();
            let (pixels, layout) = pixels_of(&mut planes[0], turn - in_flight)?;
            let mut right = DeviceBuffer::zeroed(1)?;
            check_inverted.run(thread_per_pixel(size), &queue, (&pixels, layout, &mut right))?;
            log.count(right.as_host_vec()?[0], size);
            frame
        };

        // 2. Paint it, and hand it to the consumer.
        if turn < count {
            let mut planes = frame.planes();
            let (mut pixels, layout) = pixels_of(&mut planes[0], turn)?;
            paint.run(thread_per_pixel(size), &queue, (&mut pixels, layout))?;

            let start = Instant::now();
            frame.present()?;
            log.giving.push(start.elapsed());
        }
    }
    Ok(log)
}

/// Checks and inverts frames until the producer disconnects.
pub(crate) fn consume(gpu: &Gpu, stream: &EglStream, report: &mut Report) -> Result<Log> {
    let check_and_invert = gpu.kernel(kernels::check_and_invert)?;
    let queue = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut consumer = stream.consumer::<Argb>(PATIENCE)?;
    let mut first_frame = Vec::new();
    let mut log = Log::default();

    for number in 0.. {
        // 1. Wait for a frame.
        let start = Instant::now();
        let Some(mut frame) = consumer.acquire()? else { break };
        log.getting.push(start.elapsed());

        // 2. Work on it where it is.
        let size = frame.size();
        let mut planes = frame.planes();
        if number == 0 {
            first_frame = planes[0].to_vec()?;
        }
        let (mut pixels, layout) = pixels_of(&mut planes[0], number)?;
        let mut right = DeviceBuffer::zeroed(1)?;
        check_and_invert.run(thread_per_pixel(size), &queue, (&mut pixels, layout, &mut right))?;
        log.count(right.as_host_vec()?[0], size);

        // 3. Hand it back.
        let start = Instant::now();
        frame.release()?;
        log.giving.push(start.elapsed());
    }
    check_first_frame(report, &first_frame);
    Ok(log)
}

/// A plane as the kernels take it.
fn pixels_of<'a>(
    plane: &'a mut Plane<'_, Pixel>,
    number: u32,
) -> Result<(BorrowedBuffer<'a, Pixel>, Frame)> {
    let [width, height] = plane.size().map(|side| side as u32);
    let (pixels, pitch) = plane.pitched().context("the frame is not in pitched memory")?;
    Ok((pixels, Frame { number, width, height, pitch: pitch as u32 }))
}

fn thread_per_pixel(size: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d(size, [32, 8])
}

/// The kernels share their formula, so a mistake in it would pass them all. The host does not.
fn check_first_frame(report: &mut Report, pixels: &[Pixel]) {
    let mut next = FRAME_STEP;
    report.check_each("the first frame, on the host", pixels, |_| {
        let expected = next.to_le_bytes();
        next = next.wrapping_add(PIXEL_STEP);
        expected
    });
}

#[cfg(test)]
mod tests {
    use harness::testing::checks_notice;
    use simt_host::GpuCode;

    use super::*;

    const SIZE: [usize; 2] = [35, 9];
    const PIXELS: u32 = 35 * 9;
    const FIRST: Frame = Frame { number: 0, width: 35, height: 9, pitch: 40 };

    /// Paints the first frame, lets `damage` change it, and has both sides check it as `expected`.
    /// It gives the painted frame, and how many pixels each side finds right.
    fn round_trip(damage: fn(&mut [Pixel]), expected: Frame) -> Result<(Vec<Pixel>, Vec<u32>)> {
        let gpu = simt_host::Gpu::for_test()?;
        let module = gpu.module(GpuCode::CPU_ONLY)?;
        let queue = Stream::new(StreamFlags::DEFAULT, None)?;
        let config = thread_per_pixel(SIZE);
        let mut pixels = DeviceBuffer::from_slice(&[[0; 4]; 40 * 9])?;
        module.kernel(kernels::paint)?.run(config, &queue, (&mut pixels, FIRST))?;

        let mut painted = pixels.as_host_vec()?;
        damage(&mut painted);
        pixels.copy_from(&painted)?;
        let mut acquired = DeviceBuffer::zeroed(1)?;
        let mut returned = DeviceBuffer::zeroed(1)?;
        let mut uninverted = DeviceBuffer::zeroed(1)?;
        let check_and_invert = module.kernel(kernels::check_and_invert)?;
        let check_inverted = module.kernel(kernels::check_inverted)?;
        check_inverted.run(config, &queue, (&pixels, expected, &mut uninverted))?;
        assert_eq!(uninverted.as_host_vec()?, [0]);
        check_and_invert.run(config, &queue, (&mut pixels, expected, &mut acquired))?;
        check_inverted.run(config, &queue, (&pixels, expected, &mut returned))?;
        Ok((painted, [acquired.as_host_vec()?, returned.as_host_vec()?].concat()))
    }

    #[test]
    fn an_untouched_frame_is_right_for_both_sides_and_for_the_host() {
        let (painted, right) = round_trip(|_| (), FIRST).unwrap();
        assert_eq!(right, [PIXELS; 2]);
        let unpadded: Vec<_> = painted.chunks(40).flat_map(|row| &row[..35]).copied().collect();
        checks_notice(&unpadded, |[b, g, r, a]| [b, g, r, a ^ 1], check_first_frame);
    }

    #[test]
    fn swapped_pixels_and_a_stale_frame_are_wrong() {
        assert_eq!(round_trip(|pixels| pixels.swap(0, 40), FIRST).unwrap().1, [PIXELS - 2; 2]);
        assert_eq!(round_trip(|_| (), Frame { number: 2, ..FIRST }).unwrap().1, [0; 2]);
    }
}
