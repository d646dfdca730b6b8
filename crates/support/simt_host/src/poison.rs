//! Buffers that start out wrong, so that an element no kernel wrote cannot pass a check.

use cuda_loader::calls::{self, Handle};
use cust::memory::{DeviceBuffer, DeviceSlice};
use cust::stream::Stream;
use simt::Element;
use simt_executor::POISON;

use crate::backend::Backend;
use crate::error::Result;

/// Allocates `len` elements of [`poison_value`].
pub fn poisoned<T: Element>(len: usize) -> Result<DeviceBuffer<T>> {
    // SAFETY: every byte is written below, in the default stream, which other streams wait for.
    let buffer = unsafe { DeviceBuffer::uninitialized(len) }?;
    // SAFETY: these are the new buffer's own elements, and freeing it waits for the device.
    unsafe { fill::<T>(buffer.as_device_ptr().as_raw(), len, std::ptr::null_mut()) }?;
    Ok(buffer)
}

/// Queues a fill with [`poison_value`]. The safe form is [`Scope::poison`](crate::Scope::poison).
///
/// # Safety
///
/// The buffer outlives the fill, and no kernel has it as a `View` meanwhile.
pub unsafe fn poison<T: Element>(buffer: &mut DeviceSlice<T>, stream: &Stream) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe { fill::<T>(buffer.as_device_ptr().as_raw(), buffer.len(), stream.as_inner().cast()) }
}

/// What poisoned memory holds: a NaN in every float, and an unlikely value in every integer.
///
/// ```
/// assert!(simt_host::poison_value::<f32>().is_nan() && simt_host::poison_value::<f64>().is_nan());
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

/// # Safety
///
/// There are `len` elements at `address`, which outlive the fill.
pub(crate) unsafe fn fill<T: Element>(address: u64, len: usize, stream: Handle) -> Result<()> {
    let bytes = len * size_of::<T>();
    if bytes == 0 {
        return Ok(());
    }
    // SAFETY: the caller's promise, and any value is valid in an element.
    let status = unsafe {
        if in_words::<T>() {
            calls::cuMemsetD32Async(address, POISON, bytes / 4, stream)
        } else {
            calls::cuMemsetD8Async(address, NARROW_POISON, bytes, stream)
        }
    };
    status.result()?;
    Backend::current().cpu().inspect(|driver| driver.forget_writes(address, bytes, stream));
    Ok(())
}
