//! A stream: it puts work in a queue of its device or, during a capture, in a graph.

use std::sync::Arc;

use cuda_loader::layouts::AccessWindow;
use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;

use crate::device::Device;
use crate::graph::{Action, CaptureSlot, Executable};
use crate::operation::Operation;
use crate::queue::{Mark, Queue};
use crate::races::{self, Deed, HostPages};

const NON_BLOCKING: u32 = 1;

#[derive(Clone)]
pub(crate) struct Stream {
    pub(crate) device: Arc<Device>,
    pub(crate) flags: u32,
    pub(crate) priority: i32,
    pub(crate) window: Arc<Mutex<AccessWindow>>,
    pub(crate) capture: CaptureSlot,
    queue: Arc<Queue>,
}

impl Stream {
    pub(crate) fn new(device: &Arc<Device>, flags: u32, priority: i32) -> Self {
        Self::on(device, device.new_queue(flags & NON_BLOCKING == 0), flags, priority)
    }

    pub(crate) fn default_of(device: &Arc<Device>) -> Self {
        Self::on(device, Arc::clone(&device.default_queue), 0, 0)
    }

    fn on(device: &Arc<Device>, queue: Arc<Queue>, flags: u32, priority: i32) -> Self {
        let (window, capture) = Default::default();
        Self { device: Arc::clone(device), flags, priority, window, capture, queue }
    }

    pub(crate) fn is_capturing(&self) -> bool {
        self.capture.lock().is_some()
    }

    /// The stream, for a call that cannot become a node.
    pub(crate) fn uncaptured(&self) -> Result<&Self, Refusal> {
        if self.is_capturing() { Err(Code::STREAM_CAPTURE_UNSUPPORTED.into()) } else { Ok(self) }
    }

    /// Queues `operation` and, if it `blocks`, waits for it. In a capture it becomes a node instead.
    pub(crate) fn enqueue(&self, operation: Operation, blocks: bool) -> Outcome {
        self.enqueue_action(Action::Run(operation), blocks)
    }

    pub(crate) fn enqueue_action(&self, action: Action, blocks: bool) -> Outcome {
        if let Some(capture) = &mut *self.capture.lock() {
            return capture.add(action);
        }
        let device = Arc::clone(&self.device);
        let mark = self.submit_checked(None, action.host_pages(), move || action.run(&device));
        if blocks {
            Mark::synchronize(&[mark]);
            return self.device.health();
        }
        Ok(())
    }

    pub(crate) fn launch_graph(&self, executable: &Executable) -> Outcome {
        let graph = executable.graph();
        let device = Arc::clone(&self.device);
        device.health()?;
        let mut last = executable.last_launch.lock();
        *last =
            Some(self.submit_checked(last.take(), graph.host_pages(), move || graph.run(&device)));
        Ok(())
    }

    /// Queues work that is skipped if the device has failed by then.
    pub(crate) fn submit(&self, work: impl FnOnce() + Send + 'static) -> Mark {
        self.submit_after(None, |health| health.map_or((), |()| work()))
    }

    /// The same for work that says what it has done, which is then held against other streams' work.
    fn submit_checked(
        &self,
        mark: Option<Mark>,
        host_pages: Vec<HostPages>,
        work: impl FnOnce() -> Vec<Deed> + Send + 'static,
    ) -> Mark {
        self.submit_using(mark, host_pages, move |health| {
            if health.is_ok() {
                let deeds = work();
                races::with_turn(|races, turn| races.record(turn, deeds));
            }
        })
    }

    /// Queues work that always runs, and is told whether the device has failed.
    pub(crate) fn submit_after(
        &self,
        mark: Option<Mark>,
        work: impl FnOnce(Outcome) + Send + 'static,
    ) -> Mark {
        self.submit_using(mark, Vec::new(), work)
    }

    /// The same for work that uses `host_pages`.
    fn submit_using(
        &self,
        mark: Option<Mark>,
        host_pages: Vec<HostPages>,
        work: impl FnOnce(Outcome) + Send + 'static,
    ) -> Mark {
        let device = Arc::clone(&self.device);
        let mut after = self.turns_to_wait_for();
        after.extend(mark);
        self.queue.submit(after, host_pages, move || work(device.health()))
    }

    pub(crate) fn synchronize(&self) -> Outcome {
        let mut marks = self.turns_to_wait_for();
        marks.push(self.queue.mark());
        self.device.wait_for(&marks)
    }

    pub(crate) fn query(&self) -> Outcome {
        let is_idle = self.queue.mark().is_reached();
        self.device.health()?;
        if is_idle { Ok(()) } else { Err(Code::NOT_READY.into()) }
    }

    /// The default stream and the blocking ones never overlap.
    fn turns_to_wait_for(&self) -> Vec<Mark> {
        if Arc::ptr_eq(&self.queue, &self.device.default_queue) {
            self.device.marks(true)
        } else {
            (self.flags & NON_BLOCKING == 0)
                .then(|| self.device.default_queue.mark())
                .into_iter()
                .collect()
        }
    }
}
