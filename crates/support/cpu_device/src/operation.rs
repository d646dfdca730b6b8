//! Work as a value, which a stream runs once and a graph any number of times.

use std::ffi::c_void;
use std::sync::Arc;

use cuda_loader::calls::HostFunction;
use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Refusal};
use simt_executor::Allocation;

use crate::callback;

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

    /// # Safety
    ///
    /// `function` may be called with `data`, on any thread, whenever the operation runs.
    pub(crate) unsafe fn host_call(
        function: Option<HostFunction>,
        data: *mut c_void,
    ) -> Result<Self, Refusal> {
        let function = function.ok_or(Code::INVALID_VALUE)?;
        let data = data.expose_provenance();
        // SAFETY: the caller's promise.
        let call = move || unsafe { function(std::ptr::with_exposed_provenance_mut(data)) };
        Ok(Self::new(node_type::HOST, "host function", Vec::new(), move || callback::run(call)))
    }
}
