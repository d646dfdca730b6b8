//! Eight ways to get data to a kernel and back, and what each needs between the host's writes and reads.

use std::ops::DerefMut;

use cust::device::DeviceAttribute::{
    self, CanMapHostMemory, ConcurrentManagedAccess, ManagedMemory, UnifiedAddressing,
};
use cust::error::CudaResult;
use cust::memory::{LockedBuffer, MemoryAdvise};
use cust::prelude::*;
use harness::{Result, poisoned};

use crate::trip::{Outcome, Trip};

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) needs: &'static [DeviceAttribute],
    pub(crate) run: fn(&Trip<'_>) -> Result<Outcome>,
}

/// The first this many differ the most, and run by default.
pub(crate) const MAIN_KINDS: usize = 5;

pub(crate) const KINDS: [Kind; 8] = [
    Kind { name: "managed", needs: &[ManagedMemory], run: managed },
    Kind { name: "managed, prefetched", needs: &[ConcurrentManagedAccess], run: prefetched },
    Kind { name: "zero-copy", needs: &[CanMapHostMemory, UnifiedAddressing], run: zero_copy },
    Kind { name: "pageable, copied", needs: &[], run: |trip| blocking_copies(trip, pageable) },
    Kind { name: "page-locked, async copies", needs: &[], run: |trip| async_copies(trip, pinned) },
    Kind {
        name: "managed, prefetched, blocking",
        needs: &[ConcurrentManagedAccess],
        run: prefetched_blocking,
    },
    Kind { name: "pageable, async copies", needs: &[], run: |trip| async_copies(trip, pageable) },
    Kind { name: "page-locked, copied", needs: &[], run: |trip| blocking_copies(trip, pinned) },
];

fn unified(len: usize) -> CudaResult<UnifiedBuffer<f32>> {
    UnifiedBuffer::new(&0.0, len)
}

/// The system may move a `Vec`'s pages, so the driver stages each copy in a pinned buffer of its own,
/// and the host waits for that even in an asynchronous copy.
fn pageable(len: usize) -> CudaResult<Vec<f32>> {
    Ok(vec![0.0; len])
}

/// The copy engine reads and writes pinned (page-locked) memory by itself.
fn pinned(len: usize) -> CudaResult<LockedBuffer<f32>> {
    LockedBuffer::new(&0.0, len)
}

/// A page migrates to whichever side touches it, and that side stalls on a page fault meanwhile.
fn managed(trip: &Trip<'_>) -> Result<Outcome> {
    trip.time(unified, |a, b, sums, marks| {
        marks.time_launch(|| trip.add.run(trip.config(), trip.stream, (a, b, sums)))
    })
}

/// The data stays in the host's memory, and each of the kernel's loads and stores crosses the bus.
fn zero_copy(trip: &Trip<'_>) -> Result<Outcome> {
    trip.time(pinned, |a, b, sums, marks| {
        marks.time_launch(|| trip.add.run(trip.config(), trip.stream, (a, b, sums)))
    })
}

/// A prefetch migrates a whole range before anything faults on it. The host waits only at the end.
fn prefetched(trip: &Trip<'_>) -> Result<Outcome> {
    trip.time(unified, |a, b, sums, marks| {
        for buffer in [a, b, sums] {
            buffer.prefetch_to_device(trip.stream, &trip.device)?;
        }
        // A scope would keep `sums` borrowed, and so out of the prefetch that follows.
        // SAFETY: a prefetch changes no value, and the host's next access follows the wait below.
        marks.time_launch(|| unsafe {
            trip.add.launch(trip.config(), trip.stream, (a, b, &mut *sums))
        })?;
        prefetch_to_host([a, b, sums], trip.stream)
    })
}

/// The same, with a wait after each step.
fn prefetched_blocking(trip: &Trip<'_>) -> Result<Outcome> {
    trip.time(unified, |a, b, sums, marks| {
        for buffer in [a, b, sums] {
            buffer.prefetch_to_device(trip.stream, &trip.device)?;
        }
        trip.stream.synchronize()?;
        marks.time_launch(|| trip.add.run(trip.config(), trip.stream, (a, b, &mut *sums)))?;
        prefetch_to_host([a, b, sums], trip.stream)
    })
}

/// The inputs come back too, or the host would fault on them when it writes the next ones.
fn prefetch_to_host(buffers: [&UnifiedBuffer<f32>; 3], stream: &Stream) -> simt_host::Result<()> {
    let queued = buffers.iter().try_for_each(|buffer| buffer.prefetch_to_host(stream));
    stream.synchronize()?;
    Ok(queued?)
}

/// Copies to device memory and back, with a wait in each call.
fn blocking_copies<M: DerefMut<Target = [f32]>>(
    trip: &Trip<'_>,
    allocate: fn(usize) -> CudaResult<M>,
) -> Result<Outcome> {
    let mut device_a = poisoned(trip.a.len())?;
    let mut device_b = poisoned(trip.a.len())?;
    let mut device_sums = poisoned(trip.a.len())?;
    trip.time(allocate, |a, b, sums, marks| {
        device_a.copy_from(&a[..])?;
        device_b.copy_from(&b[..])?;
        let arguments = (&device_a, &device_b, &mut device_sums);
        marks.time_launch(|| trip.add.run(trip.config(), trip.stream, arguments))?;
        Ok(device_sums.copy_to(&mut sums[..])?)
    })
}

/// Queues the copies and the kernel, and waits once.
fn async_copies<M: DerefMut<Target = [f32]>>(
    trip: &Trip<'_>,
    allocate: fn(usize) -> CudaResult<M>,
) -> Result<Outcome> {
    let mut device_a = poisoned(trip.a.len())?;
    let mut device_b = poisoned(trip.a.len())?;
    let mut device_sums = poisoned(trip.a.len())?;
    trip.time(allocate, |a, b, sums, marks| {
        simt_host::scope(|scope| {
            let device_a = scope.lend(&mut device_a);
            let device_b = scope.lend(&mut device_b);
            let device_sums = scope.lend(&mut device_sums);
            scope.upload(device_a, &a[..], trip.stream)?;
            scope.upload(device_b, &b[..], trip.stream)?;
            let arguments = (device_a, device_b, device_sums);
            marks.time_launch(|| scope.launch(trip.add, trip.config(), trip.stream, arguments))?;
            scope.download(&mut sums[..], device_sums, trip.stream)
        })
    })
}
