//! Five kinds of memory, and what each needs between the host's writes and its reads.

use cust::device::DeviceAttribute::{
    self, CanMapHostMemory, ConcurrentManagedAccess, ManagedMemory, UnifiedAddressing,
};
use cust::memory::{AsyncCopyDestination, LockedBuffer, MemoryAdvise};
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

/// A page moves to whichever side touches it, and that side stalls on a page fault meanwhile.
fn managed(trip: &Trip<'_>) -> Result<Outcome> {
    let allocate = |len| UnifiedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| {
        // SAFETY: `time` waits for the stream before the host touches the managed buffers again.
        unsafe { trip.add.launch(trip.config(), trip.stream, (a, b, sums)) }
    })
}

/// Told what will be needed where, the driver moves whole ranges before anything faults on them.
fn prefetched(trip: &Trip<'_>) -> Result<Outcome> {
    let allocate = |len| UnifiedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| {
        for buffer in [a, b, sums] {
            buffer.prefetch_to_device(trip.stream, &trip.device)?;
        }
        // SAFETY: a prefetch changes no value, and the host's next access follows `time`'s wait.
        unsafe { trip.add.launch(trip.config(), trip.stream, (a, b, &mut *sums))? };
        // The inputs too, or the host would fault on them when it writes the next ones.
        for buffer in [a, b, sums] {
            buffer.prefetch_to_host(trip.stream)?;
        }
        Ok(())
    })
}

/// The data stays in the host's memory, and each of the kernel's loads and stores crosses the bus.
fn zero_copy(trip: &Trip<'_>) -> Result<Outcome> {
    let allocate = |len| LockedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| {
        // SAFETY: the device can map these buffers, and the host is off them until `time` has waited.
        unsafe { trip.add.launch(trip.config(), trip.stream, (a, b, sums)) }
    })
}

/// The system may move a `Vec`'s pages, so the driver copies by way of a page-locked buffer of its
/// own, and the host waits.
fn pageable(trip: &Trip<'_>) -> Result<Outcome> {
    let len = trip.a.len();
    let [mut device_a, mut device_b, mut device_sums] =
        [poisoned(len)?, poisoned(len)?, poisoned(len)?];
    let allocate = |len| Ok(vec![0.0; len]);
    trip.time(allocate, |a, b, sums| {
        device_a.copy_from(&a[..])?;
        device_b.copy_from(&b[..])?;
        let arguments = (&device_a, &device_b, &mut device_sums);
        // SAFETY: the download below waits for the kernel.
        unsafe { trip.add.launch(trip.config(), trip.stream, arguments)? };
        Ok(device_sums.copy_to(sums)?)
    })
}

/// The copy engine reads and writes page-locked memory by itself, so the host only queues the work.
fn page_locked(trip: &Trip<'_>) -> Result<Outcome> {
    let len = trip.a.len();
    let [mut device_a, mut device_b, mut device_sums] =
        [poisoned(len)?, poisoned(len)?, poisoned(len)?];
    let allocate = |len| LockedBuffer::new(&0.0, len);
    trip.time(allocate, |a, b, sums| {
        // SAFETY: one stream orders the four, and all six buffers live until `time` has waited for it.
        unsafe {
            device_a.async_copy_from(a, trip.stream)?;
            device_b.async_copy_from(b, trip.stream)?;
            trip.add.launch(
                trip.config(),
                trip.stream,
                (&device_a, &device_b, &mut device_sums),
            )?;
            Ok(device_sums.async_copy_to(sums, trip.stream)?)
        }
    })
}
