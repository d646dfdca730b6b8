//! Buffers that start out wrong, so that an element no kernel wrote cannot pass a check.

use anyhow::Result;
use cuda_loader::calls::{self, Handle};
use cust::memory::{DeviceBuffer, DeviceSlice};
use cust::stream::Stream;
use simt::Element;
use simt_executor::POISON;

use crate::selection::cpu_driver;

/// Allocates `len` elements of [`poison_value`].
pub fn poisoned<T: Element>(len: usize) -> Result<DeviceBuffer<T>> {
    // SAFETY: every byte is written below, in the default stream, which other streams wait for.
    let mut buffer = unsafe { DeviceBuffer::uninitialized(len) }?;
    fill(&mut buffer, std::ptr::null_mut())?;
    Ok(buffer)
}

/// Queues a fill with [`poison_value`], so that one launch's results cannot stand in for the next's.
pub fn poison<T: Element>(buffer: &mut DeviceSlice<T>, stream: &Stream) -> Result<()> {
    fill(buffer, stream.as_inner().cast())
}

/// What poisoned memory holds: a NaN in every float, and an unlikely value in every integer.
///
/// ```
/// assert!(harness::poison_value::<f32>().is_nan() && harness::poison_value::<f64>().is_nan());
/// ```
pub fn poison_value<T: Element>() -> T {
    let pattern = if in_words::<T>() { POISON.to_ne_bytes() } else { [NARROW_POISON; 4] };
    bytemuck::pod_read_unaligned(
        &pattern.into_iter().cycle().take(size_of::<T>()).collect::<Vec<_>>(),
    )
}

/// For types that cannot be filled a word at a time. Two of them are a NaN as an `f16`.
const NARROW_POISON: u8 = 0xfd;

fn in_words<T>() -> bool {
    align_of::<T>() >= 4
}

fn fill<T: Element>(buffer: &mut DeviceSlice<T>, stream: Handle) -> Result<()> {
    let (address, bytes) = (buffer.as_device_ptr().as_raw(), buffer.len() * size_of::<T>());
    if bytes == 0 {
        return Ok(());
    }
    // SAFETY: these are the buffer's own bytes, any value is valid in them, and freeing waits for this.
    let status = unsafe {
        if in_words::<T>() {
            calls::cuMemsetD32Async(address, POISON, bytes / 4, stream)
        } else {
            calls::cuMemsetD8Async(address, NARROW_POISON, bytes, stream)
        }
    };
    status.result()?;
    cpu_driver().inspect(|driver| driver.forget_writes(address, bytes, stream));
    Ok(())
}
