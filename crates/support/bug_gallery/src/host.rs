//! One bug in each host function. An arrow marks the line that the report names.

use std::sync::mpsc;

use cust::memory::{AsyncCopyDestination, DeviceSlice, LockedBuffer};
use cust::prelude::*;
use harness::{Gpu, Result};

use crate::{THREADS, kernels, shape};

pub(crate) fn double_free() -> Result<()> {
    let buffer = DeviceBuffer::<u32>::zeroed(THREADS)?;
    // SAFETY: none. The memory now has two owners.
    let twin = unsafe { DeviceBuffer::from_raw_parts(buffer.as_device_ptr(), THREADS) };
    drop(buffer);
    drop(twin); // <-
    Ok(())
}

pub(crate) fn use_after_free(gpu: &Gpu, stream: &Stream) -> Result<()> {
    // cust lets a slice outlive its buffer.
    let slice = DeviceBuffer::<u32>::zeroed(THREADS)?.index(..);
    let mut successor = DeviceBuffer::<u32>::zeroed(THREADS)?;
    // SAFETY: none. The first argument has been freed.
    unsafe { gpu.kernel(kernels::copy)?.launch(shape(), stream, (&slice, &mut successor)) } // <-
}

pub(crate) fn aliasing(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let buffer = DeviceBuffer::<u32>::zeroed(THREADS)?;
    // SAFETY: none. The read-only argument gets written.
    unsafe { gpu.kernel(kernels::copy)?.launch(shape(), stream, (&buffer, &mut buffer.index(..))) } // <-
}

pub(crate) fn copy_overrun() -> Result<()> {
    let buffer = DeviceBuffer::<u32>::zeroed(THREADS)?;
    // SAFETY: none. The slice is one element too long.
    let mut slice = unsafe { DeviceSlice::from_raw_parts(buffer.as_device_ptr(), THREADS + 1) };
    Ok(slice.copy_from(&[0; THREADS + 1])?) // <-
}

/// Gives what the host sees when it reads a download without waiting for it.
pub(crate) fn missing_synchronize(stream: &Stream) -> Result<u32> {
    let (device, mut host) = (DeviceBuffer::from_slice(&[42])?, LockedBuffer::new(&0, 1)?);
    // SAFETY: none. `host` is read while the copy is still queued.
    unsafe { device.async_copy_to(&mut host, stream)? };
    Ok(host[0])
}

/// Waits for a callback that first runs `action`.
pub(crate) fn in_callback(stream: &Stream, action: fn()) -> Result<()> {
    let (sender, receiver) = mpsc::channel();
    harness::on_completion(stream, move |status| {
        action();
        let _ = sender.send(status);
    })?;
    Ok(receiver.recv()??)
}

pub(crate) fn cuda_call() {
    let _ = DeviceBuffer::<u32>::zeroed(1); // <-
}

/// No bug, but a call that the CPU device lacks.
pub(crate) fn unsupported() -> Result<()> {
    cust::link::Linker::new()?;
    Ok(())
}
