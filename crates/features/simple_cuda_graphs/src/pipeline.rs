//! One piece of work, in three forms: as nodes, as captured calls, and as calls with no graph.
//!
//! ```text
//! upload --------+
//!                +-> sum_blocks -+
//! fill partials -+               +-> sum_partials -> download -> host call
//! fill total --------------------+
//! ```

use std::ptr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::{Function, Gpu, LaunchConfig, Result, poisoned};
use simt::{View, ViewMut};
use simt_host::graph::Graph;

const THREADS: u32 = 256;

/// About how many numbers each thread of the first kernel adds up.
const SHARE: usize = 16;

pub(crate) struct Pipeline<'a> {
    /// A copy node runs with no help from the host, so its end there has to be pinned (page-locked).
    pub(crate) host_numbers: LockedBuffer<u32>,
    pub(crate) host_total: LockedBuffer<u64>,
    /// The total of each launch, as its host call found it.
    pub(crate) delivered: Receiver<u64>,
    sender: Sender<u64>,
    numbers: DeviceBuffer<u32>,
    partials: DeviceBuffer<u64>,
    total: DeviceBuffer<u64>,
    sum_blocks: Function<'a, (View<u32>, ViewMut<u64>)>,
    sum_partials: Function<'a, (View<u64>, ViewMut<u64>)>,
}

impl<'a> Pipeline<'a> {
    /// Makes every buffer and loads both kernels, which a capture would not allow.
    pub(crate) fn new(gpu: &'a Gpu, n: usize) -> Result<Self> {
        let (sender, delivered) = mpsc::channel();
        Ok(Self {
            host_numbers: LockedBuffer::new(&0, n)?,
            host_total: LockedBuffer::new(&0, 1)?,
            delivered,
            sender,
            numbers: poisoned(n)?,
            partials: poisoned(n.div_ceil(SHARE * THREADS as usize))?,
            total: poisoned(1)?,
            sum_blocks: gpu.kernel(kernels::sum_blocks)?,
            sum_partials: gpu.kernel(kernels::sum_partials)?,
        })
    }

    /// Each node names those that it waits for. The three that name none may run at once.
    pub(crate) fn build(&mut self) -> Result<Graph> {
        let [many, one] = self.configs();
        let deliver = self.deliver();
        let Self { numbers, partials, total, .. } = self;
        let mut graph = Graph::new()?;
        let upload = graph.add_upload(&[], numbers, &self.host_numbers)?;
        let fill_partials = graph.add_fill(&[], partials, 0)?;
        let fill_total = graph.add_fill(&[], total, 0)?;

        let arguments = (&*numbers, &mut *partials);
        let first =
            graph.add_kernel(&[upload, fill_partials], &self.sum_blocks, many, arguments)?;
        let arguments = (&*partials, &mut *total);
        let second = graph.add_kernel(&[first, fill_total], &self.sum_partials, one, arguments)?;

        let download = graph.add_download(&[second], &mut self.host_total, total)?;
        graph.add_host(&[download], deliver)?;
        Ok(graph)
    }

    /// Stream capture: ordinary calls in three streams, which the driver records and does not run.
    pub(crate) fn capture(&mut self) -> Result<Graph> {
        let [many, one] = self.configs();
        let main = Stream::new(StreamFlags::DEFAULT, None)?;
        let left = Stream::new(StreamFlags::DEFAULT, None)?;
        let right = Stream::new(StreamFlags::DEFAULT, None)?;
        // Whoever launches the graph keeps the buffers alive. The reasons below are about the order.
        let graph = Graph::capture(&main, |capture| {
            // Fork: a stream that waits for a captured one joins the capture.
            follow(&left, &main)?;
            follow(&right, &main)?;
            // SAFETY: these three are only recorded, and each writes a buffer of its own.
            unsafe {
                self.numbers.async_copy_from(&self.host_numbers, &main)?;
                self.partials.set_zero_async(&left)?;
                self.total.set_zero_async(&right)?;
            }

            // Join: each side stream must come back to the first before the capture ends.
            follow(&main, &left)?;
            // SAFETY: it follows the upload of `numbers` and the fill of `partials`.
            unsafe { self.sum_blocks.launch(many, &main, (&self.numbers, &mut self.partials))? };
            follow(&main, &right)?;
            // SAFETY: it follows the kernel that writes `partials`, and the fill of `total`.
            unsafe { self.sum_partials.launch(one, &main, (&self.partials, &mut self.total))? };
            // SAFETY: it follows the kernel that writes `total`, and the host call follows it.
            unsafe { self.total.async_copy_to(&mut self.host_total, &main)? };
            capture.call_host(&main, self.deliver())
        })?;
        Ok(graph)
    }

    /// Queues all seven steps in one stream, and waits. Gives the time that the queueing took.
    pub(crate) fn run_without_graph(&mut self, stream: &Stream) -> Result<Duration> {
        let [many, one] = self.configs();
        let deliver = self.deliver();
        let time = simt_host::scope(|scope| {
            let numbers = scope.lend(&mut self.numbers);
            let partials = scope.lend(&mut self.partials);
            let total = scope.lend(&mut self.total);

            let start = Instant::now();
            scope.upload(numbers, &self.host_numbers, stream)?;
            scope.set_zero(partials, stream)?;
            scope.set_zero(total, stream)?;
            scope.launch(&self.sum_blocks, many, stream, (numbers, partials))?;
            scope.launch(&self.sum_partials, one, stream, (partials, total))?;
            scope.download(&mut self.host_total, total, stream)?;
            simt_host::on_completion(stream, move |_| deliver())?;
            Ok(start.elapsed())
        })?;
        Ok(time)
    }

    /// The host call. It runs on a thread of the driver's, where no CUDA call is allowed.
    fn deliver(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.sender.clone();
        let address = self.host_total.as_ptr().expose_provenance();
        move || {
            // SAFETY: it runs after the download to `host_total`, in a launch that the pipeline outlives.
            let total = unsafe { ptr::with_exposed_provenance::<u64>(address).read() };
            let _ = sender.send(total);
        }
    }

    /// A block for each partial sum, and then one block.
    fn configs(&self) -> [LaunchConfig; 2] {
        [self.partials.len() as u32, 1].map(|blocks| LaunchConfig::new(blocks, THREADS))
    }
}

/// Makes `later` wait for what `earlier` holds so far. In a capture, that becomes a dependency.
fn follow(later: &Stream, earlier: &Stream) -> Result<()> {
    let event = Event::new(EventFlags::DISABLE_TIMING)?;
    event.record(earlier)?;
    Ok(later.wait_event(event, StreamWaitEventFlags::DEFAULT)?)
}
