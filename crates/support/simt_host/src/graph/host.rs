//! Nodes that run on the host.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cuda_loader::calls;
use cuda_loader::layouts::HostNode;

use super::{Graph, Node};
use crate::error::Result;

/// A host node's function, which each graph and executable that has the node keeps alive.
pub(super) type Closure = Arc<dyn Fn() + Send + Sync>;

impl Graph {
    /// Adds a node in which a thread of the driver's calls `work`, once in each launch.
    ///
    /// `work` must make no CUDA call. A panic in it goes no further than the panic hook.
    pub fn add_host(
        &mut self,
        after: &[Node],
        work: impl Fn() + Send + Sync + 'static,
    ) -> Result<Node> {
        let call = keep(&mut self.root.closures.borrow_mut(), work);
        // SAFETY: the function suits the data, which lives as long as any graph with this node.
        self.add(after, |node, graph, after, count| unsafe {
            calls::cuGraphAddHostNode(node, graph, after, count, &call)
        })
    }
}

/// Puts `work` among `closures`, and gives what calls it for as long as it is there.
pub(super) fn keep<F: Fn() + Send + Sync + 'static>(
    closures: &mut Vec<Closure>,
    work: F,
) -> HostNode {
    unsafe extern "C" fn call<F: Fn()>(data: *mut c_void) {
        // SAFETY: `data` is the `F` below, which the launched executable keeps alive.
        let work = unsafe { &*data.cast::<F>() };
        // Unwinding into the driver would abort. The panic hook has seen the panic.
        let _ = catch_unwind(AssertUnwindSafe(work));
    }
    let work = Arc::new(work);
    let data = Arc::as_ptr(&work).cast_mut().cast();
    closures.push(work);
    HostNode { function: Some(call::<F>), data }
}
