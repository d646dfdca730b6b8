//! Times copies to a device, from it and within it.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::ensure;
use cust::memory::{AsyncCopyDestination, DeviceSlice};
use cust::prelude::*;
use harness::Result;
use simt_host::Timer;

/// A time is the median of this many batches.
const BATCHES: usize = 3;

/// Which way a copy goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    /// An upload.
    HostToDevice,
    /// A download.
    DeviceToHost,
    /// Within one device's memory.
    DeviceToDevice,
}

impl Direction {
    /// The bytes that a copy of `size` counts as. Within a device, one memory both reads and writes each.
    pub fn bytes_moved(self, size: usize) -> usize {
        if self == Self::DeviceToDevice { 2 * size } else { size }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HostToDevice => "host to device",
            Self::DeviceToHost => "device to host",
            Self::DeviceToDevice => "device to device",
        })
    }
}

/// What times a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Two events, which the device stamps.
    Events,
    /// The host's clock, which also counts the first call and the wait at the end.
    Host,
}

/// The ends of the copies. All three have the same length.
pub struct Buffers<'a> {
    /// Where uploads come from and downloads go.
    pub host: &'a mut [u8],
    /// Where downloads and copies within the device come from.
    pub source: &'a DeviceSlice<u8>,
    /// Where uploads and copies within the device go.
    pub target: &'a mut DeviceSlice<u8>,
}

/// Queues one batch: `copies` copies back to back, so that the device has the next before one ends.
///
/// # Safety
///
/// The buffers stay alive, and nothing else uses them, until `stream` has been waited for.
pub unsafe fn queue_batch(
    direction: Direction,
    Buffers { host, source, target }: &mut Buffers<'_>,
    copies: usize,
    stream: &Stream,
) -> Result<()> {
    let lengths = [host.len(), source.len(), target.len()];
    ensure!(
        lengths == [host.len(); 3],
        "the buffers have {lengths:?} bytes\n  fix: give all one length"
    );
    for _ in 0..copies {
        // SAFETY: the caller's promise, and the stream runs the copies one after another.
        unsafe {
            match direction {
                Direction::HostToDevice => target.async_copy_from(&**host, stream)?,
                Direction::DeviceToHost => source.async_copy_to(&mut **host, stream)?,
                Direction::DeviceToDevice => target.async_copy_from(*source, stream)?,
            }
        }
    }
    Ok(())
}

/// The time of a batch of `copies`, once another has warmed up the device and its link.
pub fn time_batch(
    direction: Direction,
    buffers: &mut Buffers<'_>,
    copies: usize,
    clock: Clock,
    stream: &Stream,
) -> Result<Duration> {
    // SAFETY: the buffers are borrowed until the wait below, which an error does not skip.
    let queue = || unsafe { queue_batch(direction, buffers, copies, stream) };
    let time = median(queue, clock, stream);
    stream.synchronize()?;
    time
}

fn median(
    mut queue: impl FnMut() -> Result<()>,
    clock: Clock,
    stream: &Stream,
) -> Result<Duration> {
    queue()?;
    match clock {
        Clock::Events => {
            let mut timer = Timer::new(stream);
            (0..BATCHES).try_for_each(|_| timer.time(&mut queue))?;
            Ok(timer.median()?)
        }
        Clock::Host => {
            stream.synchronize()?;
            let mut times = [Duration::ZERO; BATCHES];
            for time in &mut times {
                let start = Instant::now();
                queue()?;
                stream.synchronize()?;
                *time = start.elapsed();
            }
            times.sort();
            Ok(times[BATCHES / 2])
        }
    }
}
