//! Turns the work of streams into a graph.

use std::cell::Cell;
use std::sync::Arc;

use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;

use super::{Action, Graph, NodeId};
use crate::CpuDriver;
use crate::device::{Device, Stream};

/// A point in a capture: where a stream has got to, or where an event was recorded.
#[derive(Clone, Default)]
pub(crate) struct Capture {
    graph: Arc<Graph>,
    /// What the stream's next node depends on.
    last: Vec<NodeId>,
    /// The streams that an event has drawn in.
    joined: Arc<Mutex<Vec<Stream>>>,
}

thread_local! {
    static OPEN_CAPTURES: Cell<u32> = const { Cell::new(0) };
}

impl Capture {
    pub(crate) fn add(&mut self, action: Action) -> Outcome {
        self.last = vec![self.graph.add(self.last.clone(), action)?];
        Ok(())
    }

    pub(crate) fn allocate(
        &mut self,
        device: &Arc<Device>,
        bytes: usize,
    ) -> Result<usize, Refusal> {
        let (node, address) = self.graph.add_allocation(self.last.clone(), device, bytes)?;
        self.last = vec![node];
        Ok(address)
    }
}

impl Stream {
    pub(crate) fn is_capturing(&self) -> bool {
        self.capture.lock().is_some()
    }

    /// The stream, for a call that cannot become a node.
    pub(crate) fn uncaptured(&self) -> Result<&Self, Refusal> {
        if self.is_capturing() { Err(Code::STREAM_CAPTURE_UNSUPPORTED.into()) } else { Ok(self) }
    }

    pub(crate) fn begin_capture(&self) -> Outcome {
        if self.is_capturing() {
            return Err(Code::ILLEGAL_STATE.into());
        }
        *self.capture.lock() = Some(Capture::default());
        OPEN_CAPTURES.set(OPEN_CAPTURES.get() + 1);
        Ok(())
    }

    /// Makes the stream's next node depend on `point` too, which draws the stream into that capture.
    pub(crate) fn join(&self, point: &Capture) -> Outcome {
        match &mut *self.capture.lock() {
            Some(own) if Arc::ptr_eq(&own.graph, &point.graph) => {
                own.last.retain(|node| !point.last.contains(node));
                own.last.extend(&point.last);
            }
            Some(_) => return Err(Code::STREAM_CAPTURE_UNSUPPORTED.into()),
            none => {
                *none = Some(point.clone());
                point.joined.lock().push(self.clone());
            }
        }
        Ok(())
    }

    pub(crate) fn end_capture(&self) -> Result<Arc<Graph>, Refusal> {
        let Capture { graph, last, joined } =
            self.capture.lock().take().ok_or(Code::ILLEGAL_STATE)?;
        OPEN_CAPTURES.set(OPEN_CAPTURES.get().saturating_sub(1));
        std::mem::take(&mut *joined.lock()).iter().for_each(|stream| *stream.capture.lock() = None);
        if graph.ancestry(&last).len() < graph.node_ids().len() {
            return Err(Code::STREAM_CAPTURE_UNJOINED.into());
        }
        Ok(graph)
    }
}

impl CpuDriver {
    /// Refuses a call that takes effect at once, while the thread's other work is only being noted.
    pub(crate) fn outside_capture(&self) -> Outcome {
        if OPEN_CAPTURES.get() == 0 {
            return Ok(());
        }
        self.blame.caller(
            "a call that allocates, frees or waits, during a capture",
            "do it before or after, or use its asynchronous form in the captured stream",
        );
        Err(Code::STREAM_CAPTURE_UNSUPPORTED.into())
    }
}
