//! Memory other than ordinary device memory: stream-ordered, managed and mapped.

use cust::device::DeviceAttribute;
use cust::memory::{AsyncCopyDestination, LockedBuffer, MemoryAdvise};
use cust::prelude::*;
use harness::{
    LaunchConfig, MemoryPool, PersistingCache, Registered, Result, WriteCombined, poisoned,
};
use kernels::launches::append_digit;

use crate::Suite;

/// Leaves out each case that needs a feature that the device lacks.
pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    suite.unless_waived(|suite| {
        let pool = MemoryPool::default_of(suite.gpu)?;
        stream_ordered(suite)?;
        release_threshold(suite, &pool)
    })?;
    suite.unless_waived(persisting)?;
    let device = suite.gpu.device();
    let has = |feature| device.get_attribute(feature).map(|value| value != 0);
    if has(DeviceAttribute::UnifiedAddressing)? {
        suite.unless_waived(mapped)?;
    }
    if has(DeviceAttribute::ManagedMemory)? {
        managed(suite, has(DeviceAttribute::ConcurrentManagedAccess)?)?;
    }
    Ok(())
}

/// Each buffer is freed while its work is still queued, and the next may get the same bytes.
fn stream_ordered(suite: &mut Suite<'_>) -> Result<()> {
    let append = suite.gpu.kernel(append_digit)?;
    let stream = &suite.stream;
    let digits = LockedBuffer::from_slice(&[1u32, 2, 3])?;
    let mut number = DeviceBuffer::zeroed(1)?;
    for index in 0..3u32 {
        // SAFETY: `copy` is filled, read and freed in that order in one stream. The other two
        // buffers live until the download.
        unsafe {
            let mut copy = DeviceBuffer::uninitialized_async(3, stream)?;
            copy.async_copy_from(&digits, stream)?;
            append.launch(LaunchConfig::new(1, 1), stream, (&copy, index, &mut number))?;
            copy.drop_async(stream)?;
        }
    }
    suite.expect("work queued before a stream-ordered free", &number, |_| 123)
}

fn release_threshold(suite: &mut Suite<'_>, pool: &MemoryPool) -> Result<()> {
    const BYTES: usize = 1 << 20;
    let default = pool.release_threshold()?;
    pool.set_release_threshold(u64::MAX)?;
    // SAFETY: nothing uses the memory.
    unsafe { DeviceBuffer::<u8>::uninitialized_async(BYTES, &suite.stream)? }
        .drop_async(&suite.stream)?;
    suite.stream.synchronize()?;
    suite.report.check_eq(
        "a pool keeps memory below its release threshold",
        (default, pool.release_threshold()?, pool.reserved_bytes()? >= BYTES as u64),
        (0, u64::MAX, true),
    );
    pool.set_release_threshold(default)
}

/// The host and a kernel take turns on the same bytes, with no copy.
fn mapped(suite: &mut Suite<'_>) -> Result<()> {
    let mut digits = LockedBuffer::new(&1u32, 1)?;
    let mut number = LockedBuffer::new(&9u32, 1)?;
    for _ in 0..2 {
        suite.launch(append_digit, LaunchConfig::new(1, 1), (&digits, 0u32, &mut number))?;
        digits[0] += 1;
    }
    suite.report.check_eq("page-locked memory as an argument", number[0], 912);

    let mut digits = poisoned(1)?;
    let mut number = Registered::new(vec![9u32])?;
    digits.copy_from(&WriteCombined::new(4u32, 1)?[..])?;
    suite.launch(append_digit, LaunchConfig::new(1, 1), (&digits, 0u32, &mut number))?;
    suite.report.check_eq("write-combined and registered memory", number[0], 94);
    Ok(())
}

fn persisting(suite: &mut Suite<'_>) -> Result<()> {
    let cache = PersistingCache::set_aside(suite.gpu, 1 << 20)?;
    let data = poisoned::<u32>(1 << 16)?;
    cache.keep(&suite.stream, &data, 0.5)?;
    let window = cache.window(&suite.stream)?;
    cache.forget(&suite.stream)?;
    suite.report.check_eq(
        "a stream's policy window",
        (window, cache.window(&suite.stream)?.0),
        ((1 << 18, 0.5), 0),
    );
    Ok(())
}

/// The host and a kernel take turns on managed memory. Advice and prefetches must not change a value.
fn managed(suite: &mut Suite<'_>, takes_hints: bool) -> Result<()> {
    let mut digits = UnifiedBuffer::new(&1u32, 1)?;
    let mut number = UnifiedBuffer::new(&9u32, 1)?;
    suite.launch(append_digit, LaunchConfig::new(1, 1), (&digits, 0u32, &mut number))?;
    digits[0] += 1;
    if takes_hints {
        digits.advise_read_mostly(true)?;
        digits.prefetch_to_device(&suite.stream, &suite.gpu.device())?;
        number.preferred_location(Some(suite.gpu.device()))?;
        number.prefetch_to_host(&suite.stream)?;
    }
    suite.launch(append_digit, LaunchConfig::new(1, 1), (&digits, 0u32, &mut number))?;
    suite.report.check_eq("managed memory as an argument", number[0], 912);
    Ok(())
}
