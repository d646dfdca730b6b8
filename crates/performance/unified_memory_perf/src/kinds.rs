//! Five kinds of memory, and what each needs between the host's writes and its reads.

use cust::device::DeviceAttribute::{
    self, CanMapHostMemory, ConcurrentManagedAccess, ManagedMemory, UnifiedAddressing,
};
use cust::memory::{LockedBuffer, MemoryAdvise};
use cust::prelude::*;
use harness::{Result, poisoned};

use crate::trip::{Outcome, Trip};

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) needs: &'static [DeviceAttribute],
    pub(crate) run: fn(&Trip<'_>) -> Result<Outcome>,
}

pub(crate) const KINDS: [Kind; 5] = [
    Kind { name: "managed", needs: &[ManagedMemory], run: managed },
    Kind { name: "managed, prefetched", needs: &[ConcurrentManagedAccess], run: prefetched },
    Kind { name: "zero-copy", needs: &[CanMapHostMemory, UnifiedAddressing], run: zero_copy },
    Kind { name: "pageable, copied", needs: &[], run: pageable },
    Kind { name: "page-locked, async copies", needs: &[], run: page_locked },
];

/// A page migrates to whichever side touches it, and that side stalls on a page fault meanwhile.
fn managed(trip: &Trip<'_>) -> Result<Outcome> {
    let allocate = |len| UnifiedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| trip.add.run(trip.config(), trip.stream, (a, b, sums)))
}

/// A prefetch migrates a whole range before anything faults on it.
fn prefetched(trip: &Trip<'_>) -> Result<Outcome> {
    let allocate = |len| UnifiedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| {
        for buffer in [a, b, sums] {
            buffer.prefetch_to_device(trip.stream, &trip.device)?;
        }
        trip.add.run(trip.config(), trip.stream, (a, b, &mut *sums))?;
        // The inputs too, or the host would fault on them when it writes the next ones.
        for buffer in [a, b, sums] {
            buffer.prefetch_to_host(trip.stream)?;
        }
        Ok(trip.stream.synchronize()?)
    })
}

/// The data stays in the host's memory, and each of the kernel's loads and stores crosses the bus.
fn zero_copy(trip: &Trip<'_>) -> Result<Outcome> {
    let allocate = |len| LockedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| trip.add.run(trip.config(), trip.stream, (a, b, sums)))
}

/// The system may move a `Vec`'s pages, so the driver stages each copy in a pinned buffer of its own,
/// and the host waits.
fn pageable(trip: &Trip<'_>) -> Result<Outcome> {
    let mut device_a = poisoned(trip.a.len())?;
    let mut device_b = poisoned(trip.a.len())?;
    let mut device_sums = poisoned(trip.a.len())?;
    let allocate = |len| Ok(vec![0.0; len]);
    trip.time(allocate, |a, b, sums| {
        device_a.copy_from(&a[..])?;
        device_b.copy_from(&b[..])?;
        trip.add.run(trip.config(), trip.stream, (&device_a, &device_b, &mut device_sums))?;
        Ok(device_sums.copy_to(sums)?)
    })
}

/// The copy engine reads and writes pinned (page-locked) memory by itself, so the host only queues
/// the work, and waits once.
fn page_locked(trip: &Trip<'_>) -> Result<Outcome> {
    let mut device_a = poisoned(trip.a.len())?;
    let mut device_b = poisoned(trip.a.len())?;
    let mut device_sums = poisoned(trip.a.len())?;
    let allocate = |len| LockedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| {
        simt_host::scope(|scope| {
            let device_a = scope.lend(&mut device_a);
            let device_b = scope.lend(&mut device_b);
            let device_sums = scope.lend(&mut device_sums);
            scope.upload(device_a, a, trip.stream)?;
            scope.upload(device_b, b, trip.stream)?;
            scope.launch(
                trip.add,
                trip.config(),
                trip.stream,
                (device_a, device_b, device_sums),
            )?;
            scope.download(sums, device_sums, trip.stream)
        })
    })
}
