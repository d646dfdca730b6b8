//! Turns the work of streams into a graph.

use std::cell::Cell;
use std::sync::Arc;

use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::{Mutex, MutexGuard};

use super::{Action, Graph, NodeId, ancestry};
use crate::device::Device;

/// A point in a capture: where a stream has got to, or where an event was recorded.
#[derive(Clone, Default)]
pub(crate) struct Capture {
    graph: Arc<Graph>,
    /// What the stream's next node depends on.
    last: Vec<NodeId>,
    /// The slots of the streams that an event has drawn in.
    joined: Arc<Mutex<Vec<CaptureSlot>>>,
}

/// Where a stream keeps its point in a capture. It is empty outside one.
#[derive(Clone, Default)]
pub(crate) struct CaptureSlot(Arc<Mutex<Option<Capture>>>);

thread_local! {
    static OPEN_CAPTURES: Cell<u32> = const { Cell::new(0) };
}

/// Whether this thread has begun a capture and not ended it.
pub(crate) fn thread_is_capturing() -> bool {
    OPEN_CAPTURES.get() > 0
}

impl Capture {
    pub(crate) fn add(&mut self, action: Action) -> Outcome {
        self.last = vec![self.graph.add(self.last.clone(), action)?];
        Ok(())
    }

    pub(crate) fn allocate(&mut self, device: &Device, bytes: usize) -> Result<usize, Refusal> {
        let (node, address) = self.graph.add_allocation(self.last.clone(), device, bytes)?;
        self.last = vec![node];
        Ok(address)
    }
}

impl CaptureSlot {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Option<Capture>> {
        self.0.lock()
    }

    pub(crate) fn begin(&self) -> Outcome {
        if self.lock().is_some() {
            return Err(Code::ILLEGAL_STATE.into());
        }
        *self.lock() = Some(Capture::default());
        OPEN_CAPTURES.set(OPEN_CAPTURES.get() + 1);
        Ok(())
    }

    /// Makes the stream's next node depend on `point` too, which draws the stream into that capture.
    pub(crate) fn join(&self, point: &Capture) -> Outcome {
        match &mut *self.lock() {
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

    pub(crate) fn end(&self) -> Result<Arc<Graph>, Refusal> {
        let Capture { graph, last, joined } = self.lock().take().ok_or(Code::ILLEGAL_STATE)?;
        OPEN_CAPTURES.set(OPEN_CAPTURES.get().saturating_sub(1));
        std::mem::take(&mut *joined.lock()).iter().for_each(|slot| *slot.lock() = None);
        let joined_nodes = ancestry(&graph.nodes.read(), &last).len();
        if joined_nodes < graph.node_ids().len() {
            return Err(Code::STREAM_CAPTURE_UNJOINED.into());
        }
        Ok(graph)
    }
}
