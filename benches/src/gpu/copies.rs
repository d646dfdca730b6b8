//! `bandwidth_test`'s copies against the same in C++.

use std::cell::RefCell;
use std::ffi::c_void;

use anyhow::{Result, ensure};
use bandwidth_test::{Buffers, Direction, queue_batch};
use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::Sample;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data;

static COPIES: Baseline = Baseline::new(include_str!("../../baselines/copies.cu"), &[]);

/// The copies in a batch.
const BATCH: usize = 10;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(Sample::without_kernels("bench"), device, "the same in CUDA C++")?;
    [
        ("copy_upload", Direction::HostToDevice),
        ("copy_download", Direction::DeviceToHost),
        ("copy_device", Direction::DeviceToDevice),
    ]
    .into_iter()
    .map(|(case, direction)| race(&contest, case, direction))
    .collect()
}

fn race(contest: &Contest, case: &'static str, direction: Direction) -> Result<Row> {
    // SAFETY: this is the function's signature in the source.
    let batch: unsafe extern "C" fn(u64, u64, usize, usize, *mut c_void) -> i32 =
        unsafe { COPIES.function("batch", &contest.gpu) }?;
    let size = contest.fit(1 << 25, |bytes| 2 * bytes)?;
    let stream = &contest.stream;
    let [on_host, on_device] = [1, 2].map(|seed| data::random::<u8>(size.actual, seed));
    let mut host = LockedBuffer::from_slice(&on_host)?;
    let source = DeviceBuffer::from_slice(&on_device)?;
    let mut target = harness::poisoned(size.actual)?;
    let (to, from) = match direction {
        Direction::HostToDevice => (address(&target), host.as_ptr() as u64),
        Direction::DeviceToHost => (host.as_mut_ptr() as u64, address(&source)),
        Direction::DeviceToDevice => (address(&target), address(&source)),
    };

    // Both sides use the same memory, since where it lies changes a copy's speed.
    let buffers = RefCell::new(Buffers { host: &mut host, source: &source, target: &mut target });
    // SAFETY: the buffers outlive the waits below, and only this stream uses them before those.
    let ours = || unsafe { queue_batch(direction, &mut buffers.borrow_mut(), BATCH, stream) };
    // SAFETY: the addresses are those buffers', which have this length.
    let theirs = || succeeded(unsafe { batch(to, from, size.actual, BATCH, handle(stream)) });
    let row = contest.time(case, size, ours, theirs)?;

    for (whose, copy) in [("our", &ours as &dyn Fn() -> _), ("the baseline's", &theirs)] {
        buffers.borrow_mut().host.copy_from_slice(&on_host);
        harness::poison(buffers.borrow_mut().target, stream)?;
        copy()?;
        stream.synchronize()?;
        let Buffers { host, target, .. } = &*buffers.borrow();
        let is_right = match direction {
            Direction::HostToDevice => target.as_host_vec()? == on_host,
            Direction::DeviceToHost => **host == *on_device,
            Direction::DeviceToDevice => target.as_host_vec()? == on_device,
        };
        ensure!(is_right, "{whose} copy {direction} is wrong");
    }
    Ok(row)
}
