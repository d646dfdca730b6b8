//! One piece of work, said in two ways: as nodes, and as calls in streams.
//!
//! ```text
//! upload --------+
//!                +-> sum_blocks -+
//! fill partials -+               +-> sum_partials -> download -> host call
//! fill total --------------------+
//! ```

use std::ptr;
use std::sync::mpsc::{self, Receiver, Sender};

use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::graph::Graph;
use harness::{Function, Gpu, LaunchConfig, Result, poisoned};
use simt::{View, ViewMut};

const THREADS: u32 = 256;

/// About how many numbers each thread of the first kernel adds up.
const SHARE: usize = 16;

pub(crate) struct Pipeline<'a> {
    /// A copy node runs with no help from the host, so its end there has to be page-locked.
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
        let ([many, one], deliver) = (self.configs(), self.deliver());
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

    /// Ordinary stream code, which the driver notes down and does not run.
    pub(crate) fn capture(&mut self) -> Result<Graph> {
        let stream = || Stream::new(StreamFlags::DEFAULT, None);
        let (main, left, right) = (stream()?, stream()?, stream()?);
        Graph::capture(&main, |capture| {
            // SAFETY: nothing runs during a capture. Whoever launches the graph vouches for it.
            unsafe { self.queue([&main, &left, &right])? };
            capture.call_host(&main, self.deliver())
        })
    }

    /// Queues all seven steps in one stream, to run with no graph.
    ///
    /// # Safety
    ///
    /// As for [`queue`](Self::queue).
    pub(crate) unsafe fn queue_in(&mut self, stream: &Stream) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.queue([stream; 3])? };
        let deliver = self.deliver();
        harness::on_completion(stream, move |_| deliver())
    }

    /// Queues all but the host call.
    ///
    /// # Safety
    ///
    /// The pipeline is not used or dropped until `main` has run this work.
    unsafe fn queue(&mut self, [main, left, right]: [&Stream; 3]) -> Result<()> {
        let [many, one] = self.configs();
        // Waiting for a captured stream draws another into the capture.
        follow(left, main)?;
        follow(right, main)?;
        // SAFETY: the caller keeps the buffers, and each kernel follows all that writes its own.
        unsafe {
            self.numbers.async_copy_from(&self.host_numbers, main)?;
            self.partials.set_zero_async(left)?;
            self.total.set_zero_async(right)?;
            follow(main, left)?;
            self.sum_blocks.launch(many, main, (&self.numbers, &mut self.partials))?;
            follow(main, right)?;
            self.sum_partials.launch(one, main, (&self.partials, &mut self.total))?;
            Ok(self.total.async_copy_to(&mut self.host_total, main)?)
        }
    }

    /// The host call. It runs on a thread of the driver's, where no CUDA call is allowed.
    fn deliver(&self) -> impl Fn() + Send + Sync + use<> {
        let (sender, address) = (self.sender.clone(), self.host_total.as_ptr().expose_provenance());
        // SAFETY: it runs after the download to `host_total`, in a launch that the pipeline outlives.
        move || _ = sender.send(unsafe { ptr::with_exposed_provenance::<u64>(address).read() })
    }

    /// A block for each partial sum, and then one block.
    fn configs(&self) -> [LaunchConfig; 2] {
        [self.partials.len() as u32, 1].map(|blocks| LaunchConfig::new(blocks, THREADS))
    }
}

/// Makes `later` wait for what `earlier` holds so far. In a capture, that becomes a dependency.
fn follow(later: &Stream, earlier: &Stream) -> Result<()> {
    if !ptr::eq(later, earlier) {
        let event = Event::new(EventFlags::DISABLE_TIMING)?;
        event.record(earlier)?;
        later.wait_event(event, StreamWaitEventFlags::DEFAULT)?;
    }
    Ok(())
}
