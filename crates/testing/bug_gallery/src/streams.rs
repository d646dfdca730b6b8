//! Races between streams, in a graph, and with the host. An arrow marks the lines that the report names.

use std::sync::mpsc;
use std::time::Duration;

use cuda_loader::calls::{cuMemsetD32Async, cuStreamCreateWithPriority};
use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::graph::Graph;
use harness::{Gpu, Registered, Result};

use crate::{THREADS, shape};

/// What stands between a kernel that fills a buffer and one in another stream that uses it.
#[derive(Clone, Copy)]
pub(crate) enum Between {
    Nothing,
    /// The first has ended by then on any real machine, but nothing says so.
    Sleep,
    /// The second runs first, and finds the memory unwritten.
    SlowFirst,
    /// It is recorded before the first kernel.
    EarlyEvent,
    // These are enough.
    Event,
    Query,
    Callback,
}

pub(crate) fn two_streams(gpu: &Gpu, first: &Stream, between: Between) -> Result<()> {
    let second = Stream::new(StreamFlags::DEFAULT, None)?;
    let event = Event::new(EventFlags::DISABLE_TIMING)?;
    let mut values = harness::poisoned::<u32>(THREADS)?;
    event.record(first)?;
    if let Between::SlowFirst = between {
        harness::on_completion(first, |_| std::thread::sleep(Duration::from_millis(200)))?;
    }
    // SAFETY: `values` lives until both streams have been synchronised.
    unsafe { gpu.kernel(kernels::fill)?.launch(shape(), first, (&mut values, 0usize))? }; // <-
    match between {
        Between::Nothing | Between::SlowFirst => {}
        Between::Sleep => std::thread::sleep(Duration::from_millis(200)),
        Between::EarlyEvent => second.wait_event(event, StreamWaitEventFlags::DEFAULT)?,
        Between::Event => {
            event.record(first)?;
            second.wait_event(event, StreamWaitEventFlags::DEFAULT)?;
        }
        Between::Query => {
            event.record(first)?;
            while event.query()? == cust::event::EventStatus::NotReady {}
        }
        Between::Callback => crate::host::in_callback(first, || ())?,
    }
    // SAFETY: none, unless what came between has ordered the two.
    unsafe { gpu.kernel(kernels::add_one)?.launch(shape(), &second, (&mut values,))? }; // <-
    Ok(second.synchronize().and(first.synchronize())?)
}

/// No bug: two streams get the same buffer, and each writes its own half.
pub(crate) fn two_halves(gpu: &Gpu, first: &Stream) -> Result<()> {
    let second = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut values = harness::poisoned::<u32>(2 * THREADS)?;
    let fill = gpu.kernel(kernels::fill)?;
    // SAFETY: `values` lives until both streams have been synchronised.
    unsafe {
        fill.launch(shape(), first, (&mut values, 0usize))?;
        fill.launch(shape(), &second, (&mut values, THREADS))?;
    }
    Ok(second.synchronize().and(first.synchronize())?)
}

/// `zeroed` queues a memset in the default stream, which a non-blocking stream does not wait for.
pub(crate) fn memset_and_non_blocking() -> Result<()> {
    // cust drops this flag, so the stream is made as another library would make it.
    let non_blocking = StreamFlags::NON_BLOCKING.bits();
    let mut stream = std::ptr::null_mut();
    // SAFETY: it writes one handle.
    unsafe { cuStreamCreateWithPriority(&mut stream, non_blocking, 0) }.result()?;
    let values = DeviceBuffer::<u32>::zeroed(THREADS)?; // <-
    let address = values.as_device_ptr().as_raw();
    // SAFETY: freeing `values` waits for the device.
    Ok(unsafe { cuMemsetD32Async(address, 42, THREADS, stream) }.result()?) // <-
}

pub(crate) fn missing_edge(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let mut values = harness::poisoned::<u32>(THREADS)?;
    let fill = gpu.kernel(kernels::fill)?;
    let add_one = gpu.kernel(kernels::add_one)?;
    let mut graph = Graph::new()?;
    graph.add_kernel(&[], &fill, shape(), (&mut values, 0usize))?; // <-
    graph.add_kernel(&[], &add_one, shape(), (&mut values,))?; // <-
    // SAFETY: `values` lives until the stream has been synchronised.
    unsafe { graph.instantiate()?.launch(stream)? };
    Ok(stream.synchronize()?)
}

/// Gives the right answer on any real machine, since the copy has long ended. Nothing says so.
pub(crate) fn download_and_sleep(stream: &Stream) -> Result<u32> {
    let device = DeviceBuffer::from_slice(&[42; 1 << 16])?;
    let mut host = Registered::new(vec![0; 1 << 16])?;
    // SAFETY: none. `host` is read before the stream has been synchronised.
    unsafe { device.async_copy_to(&mut host[..], stream)? }; // <-
    std::thread::sleep(Duration::from_millis(200));
    Ok(host[1 << 15]) // <-
}

/// With `next` at 0 the host refills what is being uploaded. At 1, it fills the element beside that.
pub(crate) fn refill_upload(stream: &Stream, next: usize) -> Result<()> {
    let mut device = DeviceBuffer::from_slice(&[0u32])?;
    let mut host = LockedBuffer::new(&1, 2)?;
    // SAFETY: none, if `host[0]` is written before the stream has been synchronised.
    unsafe { device.async_copy_from(&host[..1], stream)? }; // <-
    let previous = host[0];
    host[next] = previous + 1; // <-
    Ok(stream.synchronize()?)
}

pub(crate) fn managed_in_use(gpu: &Gpu, stream: &Stream) -> Result<u32> {
    let mut values = UnifiedBuffer::new(&0u32, THREADS)?;
    // SAFETY: none. The host reads `values` while the kernel is queued.
    unsafe { gpu.kernel(kernels::fill)?.launch(shape(), stream, (&mut values, 0usize))? }; // <-
    Ok(values[7]) // <-
}

/// A callback reads a download. That is right if the `download` is in its own stream.
pub(crate) fn callback_reads(download: &Stream, callback: &Stream) -> Result<u32> {
    let device = DeviceBuffer::from_slice(&[42u32])?;
    let mut host = LockedBuffer::new(&0, 1)?;
    // SAFETY: `host` is not freed before the copy has ended, since that waits for the device.
    unsafe { device.async_copy_to(&mut host, download)? }; // <-
    let address = host.as_ptr().expose_provenance();
    let (sender, receiver) = mpsc::channel();
    harness::on_completion(callback, move |_| {
        // SAFETY: none, if the download is in another stream.
        _ = sender.send(unsafe { *std::ptr::with_exposed_provenance::<u32>(address) }); // <-
    })?;
    Ok(receiver.recv()?)
}
