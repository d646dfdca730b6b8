//! `simple_streams`' overlapped run against the same in C++.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use cust::memory::{AsyncCopyDestination, DeviceSlice, LockedBuffer};
use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::{LaunchConfig, poison_value, poisoned, sample};
use rayon::prelude::*;
use simple_streams_kernels::generate;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};

static STREAMS: Baseline = Baseline::new(include_str!("../../baselines/streams.cu"), &[]);

/// On an H100 or H200, this makes the kernel last about as long as the copy.
const ROUNDS: u32 = 1000;
const MULTIPLIER: u32 = 1_664_525;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("simple_streams"), device, "the same in CUDA C++")?;
    // SAFETY: this is the function's signature in the source.
    let piece: unsafe extern "C" fn(u64, *mut u32, usize, u32, u32, u32, *mut c_void) -> i32 =
        unsafe { STREAMS.function("piece", &contest.gpu) }?;
    let kernel = contest.gpu.kernel(generate)?;
    let size = contest.fit(1 << 24, |n| 8 * n)?;
    let streams =
        (0..4).map(|_| Stream::new(StreamFlags::DEFAULT, None)).collect::<Result<Vec<_>, _>>()?;
    let buffers = || -> Result<_> {
        Ok((poisoned::<u32>(size.actual)?, LockedBuffer::new(&poison_value::<u32>(), size.actual)?))
    };
    let mut ours = buffers()?;
    let mut theirs = buffers()?;

    // All four streams start after the timed one's first event, and end before its second.
    type Queue<'a> = &'a dyn Fn(DeviceSlice<u32>, &mut [u32], u32, &Stream) -> Result<()>;
    let overlap = |(device, host): &mut (DeviceBuffer<u32>, LockedBuffer<u32>),
                   queue: Queue<'_>| {
        let each = size.actual.div_ceil(streams.len());
        for (number, (host, stream)) in host.chunks_mut(each).zip(&streams).enumerate() {
            follow(stream, &contest.stream)?;
            queue(
                device.index(number * each..number * each + host.len()),
                host,
                (number * each) as u32,
                stream,
            )?;
        }
        streams.iter().try_for_each(|stream| follow(&contest.stream, stream))
    };
    // SAFETY: each stream has its own piece, and the buffers live until `time` has waited for them all.
    let in_rust: Queue<'_> = &|mut device, host, first, stream| unsafe {
        kernel.launch(
            LaunchConfig::covering(host.len(), 256),
            stream,
            (&mut device, first, MULTIPLIER, ROUNDS),
        )?;
        Ok(device.async_copy_to(host, stream)?)
    };
    let in_cpp: Queue<'_> = &|device, host, first, stream| {
        // SAFETY: the same, and both pieces have this length.
        succeeded(unsafe {
            piece(
                address(&device),
                host.as_mut_ptr(),
                host.len(),
                first,
                MULTIPLIER,
                ROUNDS,
                handle(stream),
            )
        })
    };
    let row = contest.time(
        "streams",
        size,
        || overlap(&mut ours, in_rust),
        || overlap(&mut theirs, in_cpp),
    )?;

    // The generator is linear, so its results for 0 and 1 give all the others.
    let [zero, one] = [0u32, 1]
        .map(|seed| (0..ROUNDS).fold(seed, |x, _| x.wrapping_mul(MULTIPLIER).wrapping_add(1)));
    for (whose, (_, host)) in [("our", ours), ("the baseline's", theirs)] {
        let is_right = |(i, &value): (usize, &u32)| {
            value == one.wrapping_sub(zero).wrapping_mul(i as u32).wrapping_add(zero)
        };
        ensure!(host.par_iter().enumerate().all(is_right), "{whose} output is wrong");
    }
    Ok(vec![row])
}

/// Makes `follower` wait for what `leader` has been given so far.
fn follow(follower: &Stream, leader: &Stream) -> Result<()> {
    let event = Event::new(EventFlags::DISABLE_TIMING)?;
    event.record(leader)?;
    Ok(follower.wait_event(event, StreamWaitEventFlags::DEFAULT)?)
}
