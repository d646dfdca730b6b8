//! The stack of each GPU thread.
//!
//! The driver sizes it by itself, except for recursion and for calls through a pointer. It then
//! assumes 1 KiB, so `ptx_builder` records what an image needs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cust::context::{CurrentContext, ResourceLimit};
use cust::device::{Device, DeviceAttribute};

use crate::error::{Context, Result};

/// The size of a stack that could overflow, or 0 if none can.
static RESERVED_BYTES: AtomicUsize = AtomicUsize::new(0);

/// Raises the stack of the current context, which is on `device`, to `least` bytes a thread.
/// It goes on to `wanted` as far as a quarter of the free memory allows.
pub(crate) fn reserve(device: Device, (least, wanted): (u32, u32)) -> Result<()> {
    if wanted == 0 {
        return Ok(());
    }
    let threads = device.get_attribute(DeviceAttribute::MultiprocessorCount)? as usize
        * device.get_attribute(DeviceAttribute::MaxThreadsPerMultiprocessor)? as usize;
    let affordable = cust::memory::mem_get_info()?.0 / 4 / threads;
    let present = CurrentContext::get_resource_limit(ResourceLimit::StackSize)?;
    let bytes = affordable.clamp(least as usize, wanted as usize).max(present);
    if bytes > present {
        CurrentContext::set_resource_limit(ResourceLimit::StackSize, bytes).with_context(|| {
            format!(
                "reserving {} MiB, for a stack of {bytes} bytes in each of {threads} threads \
                 (`#[kernel(stack = 4096)]` asks for a smaller one)",
                (bytes * threads) >> 20
            )
        })?;
    }
    RESERVED_BYTES.store(bytes, Relaxed);
    Ok(())
}

/// A GPU reports an overflow as an invalid address. This is the advice, if that could be the cause.
pub(crate) fn advice() -> Option<String> {
    let bytes = RESERVED_BYTES.load(Relaxed);
    (bytes > 0).then(|| {
        format!(
            "if a kernel recurses, it may have overflowed its stack of {bytes} bytes: \
             give it more, as in `#[kernel(stack = {})]`",
            2 * bytes
        )
    })
}
