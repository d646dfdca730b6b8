//! Work as a value, which a stream runs once and a graph any number of times.

use std::ffi::c_void;
use std::sync::Arc;

use cuda_loader::calls::HostFunction;
use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::Allocation;

use crate::CpuDriver;
use crate::device::Stream;
use crate::graph::Action;

/// A launch, a copy, a fill or a call to the host, whose arguments have been checked.
#[derive(Clone)]
pub(crate) struct Operation {
    /// Its [`node_type`].
    pub(crate) kind: u32,
    pub(crate) name: &'static str,
    pub(crate) buffers: Vec<Arc<Allocation>>,
    pub(crate) work: Arc<dyn Fn() + Send + Sync>,
}

impl Operation {
    pub(crate) fn new(
        kind: u32,
        name: &'static str,
        buffers: Vec<Arc<Allocation>>,
        work: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self { kind, name, buffers, work: Arc::new(work) }
    }
}

impl CpuDriver {
    /// # Safety
    ///
    /// `function` may be called with `data`, on any thread, whenever the operation runs.
    pub(crate) unsafe fn host_call(
        function: Option<HostFunction>,
        data: *mut c_void,
    ) -> Result<Operation, Refusal> {
        let (function, data) = (function.ok_or(Code::INVALID_VALUE)?, data.expose_provenance());
        // SAFETY: the caller's promise.
        let call = move || unsafe { function(std::ptr::with_exposed_provenance_mut(data)) };
        Ok(Operation::new(node_type::HOST, "host function", Vec::new(), move || {
            Self::as_callback(call)
        }))
    }
}

impl Stream {
    /// Queues `operation` and, if it `blocks`, waits for it. In a capture it becomes a node instead.
    pub(crate) fn enqueue(&self, operation: Operation, blocks: bool) -> Outcome {
        self.enqueue_action(Action::Run(operation), blocks)
    }

    pub(crate) fn enqueue_action(&self, action: Action, blocks: bool) -> Outcome {
        if let Some(capture) = &mut *self.capture.lock() {
            return capture.add(action);
        }
        let device = Arc::clone(&self.device);
        let mark = self.submit(move || action.run(&device));
        if blocks {
            mark.wait();
            return self.device.health();
        }
        Ok(())
    }
}
