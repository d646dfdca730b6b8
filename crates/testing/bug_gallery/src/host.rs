//! One bug in each host function. An arrow marks the line that the report names.

use std::mem::ManuallyDrop;
use std::sync::mpsc;
use std::time::Duration;

use cuda_loader::calls::cuMemAllocPitch_v2;
use cust::context::{CurrentContext, ResourceLimit};
use cust::memory::{AsyncCopyDestination, DeviceSlice, LockedBuffer, MemoryAdvise, UnifiedPointer};
use cust::prelude::*;
use harness::{Arg, Gpu, LaunchConfig, Result};
use simt::ViewMut;

use crate::{THREADS, cpu_only, shape};

pub(crate) fn leak() -> Result<()> {
    std::mem::forget(DeviceBuffer::<u32>::zeroed(THREADS)?);
    Ok(())
}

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

pub(crate) fn launch_after_async_free(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let buffer = from_pool(THREADS, stream)?;
    let mut slice = buffer.index(..);
    buffer.drop_async(stream)?;
    // SAFETY: none. The free is ahead of the kernel in the stream.
    unsafe { gpu.kernel(kernels::global_race)?.launch(shape(), stream, (&mut slice,)) } // <-
}

pub(crate) fn copy_after_async_free(stream: &Stream) -> Result<()> {
    let buffer = from_pool(THREADS, stream)?;
    let slice = buffer.index(..);
    buffer.drop_async(stream)?;
    Ok(slice.copy_to(&mut [0; THREADS])?) // <-
}

pub(crate) fn double_async_free(stream: &Stream) -> Result<()> {
    let buffer = from_pool(THREADS, stream)?;
    // SAFETY: none. A second owner will queue a second free.
    let twin = unsafe { DeviceBuffer::from_raw_parts(buffer.as_device_ptr(), THREADS) };
    buffer.drop_async(stream)?;
    Ok(twin.drop_async(stream)?) // <-
}

pub(crate) fn free_in_other_stream(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let other = Stream::new(StreamFlags::DEFAULT, None)?;
    with_kernel_queued(gpu, stream, |buffer| {
        buffer.drop_async(&other)?;
        Ok(other.synchronize()?)
    })
}

/// Dropping ordinary device memory waits for the device. Dropping memory from the pool does not.
pub(crate) fn drop_in_flight(gpu: &Gpu, stream: &Stream) -> Result<()> {
    with_kernel_queued(gpu, stream, |buffer| {
        drop(buffer);
        Ok(())
    })
}

/// Calls `free` on the input of a kernel that is held up in `stream`.
fn with_kernel_queued(
    gpu: &Gpu,
    stream: &Stream,
    free: impl FnOnce(DeviceBuffer<u32>) -> Result<()>,
) -> Result<()> {
    // So large that a free returns its pages to the system, and a late access would crash.
    let input = from_pool(10 << 20, stream)?;
    let mut out = DeviceBuffer::zeroed(THREADS)?;
    let copy = gpu.kernel(kernels::copy)?;
    // The gate opens by itself in the end, since a GPU's driver may wait for the stream meanwhile.
    let (gate, closed) = mpsc::channel::<()>();
    harness::on_completion(stream, move |_| _ = closed.recv_timeout(Duration::from_secs(3)))?;
    // SAFETY: none. Nothing makes the free wait for the kernel.
    unsafe { copy.launch(shape(), stream, (&input, &mut out))? };
    free(input)?;
    drop(gate);
    Ok(stream.synchronize()?)
}

fn from_pool(len: usize, stream: &Stream) -> Result<DeviceBuffer<u32>> {
    // SAFETY: any bits are a `u32`, and the allocation is complete before this returns.
    let buffer = unsafe { DeviceBuffer::uninitialized_async(len, stream)? };
    stream.synchronize()?;
    Ok(buffer)
}

/// Runs a kernel with a race on `out`.
pub(crate) fn race_in(gpu: &Gpu, stream: &Stream, out: impl Arg<ViewMut<u32>>) -> Result<()> {
    // SAFETY: `out` stays borrowed until the stream has been synchronised.
    unsafe { gpu.kernel(kernels::global_race)?.launch(shape(), stream, (out,))? };
    Ok(stream.synchronize()?)
}

pub(crate) fn prefetch_unmanaged(stream: &Stream) -> Result<()> {
    let buffer = DeviceBuffer::<u32>::zeroed(THREADS)?;
    let start = buffer.as_device_ptr().as_mut_ptr();
    // SAFETY: none. This is device memory.
    let managed = unsafe { UnifiedBuffer::from_raw_parts(UnifiedPointer::wrap(start), THREADS) };
    Ok(ManuallyDrop::new(managed).prefetch_to_host(stream)?) // <-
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
    let device = DeviceBuffer::from_slice(&[42])?;
    let mut host = LockedBuffer::new(&0, 1)?;
    // SAFETY: none. `host` is read while the copy is still queued.
    unsafe { device.async_copy_to(&mut host, stream)? }; // <-
    Ok(host[0]) // <-
}

pub(crate) fn foreign_event(stream: &Stream) -> Result<()> {
    let _other = Context::new(Device::get_device(1)?)?;
    Ok(Event::new(EventFlags::DEFAULT)?.record(stream)?) // <-
}

pub(crate) fn late_heap_limit(gpu: &Gpu, stream: &Stream) -> Result<()> {
    gpu.kernel(kernels::use_heap)?.run(shape(), stream, ())?;
    Ok(CurrentContext::set_resource_limit(ResourceLimit::MallocHeapSize, 16 << 20)?) // <-
}

pub(crate) fn odd_pitch_element() -> Result<()> {
    let mut address = 0;
    let mut pitch = 0;
    // SAFETY: it writes one address and one size.
    Ok(unsafe { cuMemAllocPitch_v2(&mut address, &mut pitch, 300, 4, 3) }.result()?) // <-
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

/// No bug: a kernel waits for a flag that a slow kernel in another stream sets.
pub(crate) fn flag_from_other_stream(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let other = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut flag = DeviceBuffer::zeroed(1)?;
    let one = LaunchConfig::new(1, 1);
    // SAFETY: `flag` lives until both streams have been synchronised, and both use it atomically.
    unsafe {
        gpu.kernel(cpu_only::wait_for_flag)?.launch(shape(), stream, (&mut flag,))?;
        gpu.kernel(cpu_only::set_flag_late)?.launch(one, &other, (&mut flag,))?;
    }
    Ok(stream.synchronize().and(other.synchronize())?)
}

/// No bug: a kernel waits for a flag that the host sets after a while.
pub(crate) fn flag_from_host(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let other = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut flag = DeviceBuffer::zeroed(1)?;
    // SAFETY: `flag` lives until the stream has been synchronised.
    unsafe { gpu.kernel(cpu_only::wait_for_flag)?.launch(shape(), stream, (&mut flag,))? };
    std::thread::sleep(Duration::from_millis(1500));
    // SAFETY: the kernel only polls the flag, and the source is staged before the call returns.
    unsafe { flag.async_copy_from(&[1u32], &other)? };
    Ok(stream.synchronize()?)
}

/// No bug: buffers are dropped while their work is queued on a device that is not current.
pub(crate) fn drop_from_other_device(gpu: &Gpu, stream: &Stream) -> Result<()> {
    // So large that a free returns their pages to the system, and a late access would crash.
    let from = DeviceBuffer::<u32>::zeroed(16 << 20)?;
    let mut to = DeviceBuffer::<u32>::zeroed(16 << 20)?;
    harness::on_completion(stream, |_| std::thread::sleep(Duration::from_millis(200)))?;
    to.copy_from(&from)?;
    // SAFETY: dropping a buffer waits for the kernel.
    unsafe { gpu.kernel(kernels::copy)?.launch(shape(), stream, (&from, &mut to))? };
    let _other = Context::new(Device::get_device(1)?)?;
    drop((from, to));
    Ok(stream.synchronize()?)
}

/// No bug, but a call that the CPU device lacks.
pub(crate) fn unsupported() -> Result<()> {
    cust::link::Linker::new()?;
    Ok(())
}
