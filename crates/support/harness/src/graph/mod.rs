//! CUDA graphs: work and its dependencies, described once and launched many times with one call.
//!
//! A [`Graph`] is built node by node or [captured](Graph::capture) from streams, and is then made an
//! [`Executable`]. Nodes keep the addresses of their buffers, so it is the launch that is `unsafe`.
//!
//! ```
//! use cust::prelude::*;
//! use harness::graph::Graph;
//! use harness::{Gpu, LaunchConfig, Report, Result};
//! use simt::{ViewMut, kernel};
//!
//! #[kernel]
//! fn double(value: ViewMut<u32>) {
//!     value.set(0, 2 * value.get(0));
//! }
//!
//! fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
//!     let (double, one) = (gpu.kernel(double)?, LaunchConfig::new(1, 1));
//!     let (stream, mut value) = (Stream::new(StreamFlags::DEFAULT, None)?, DeviceBuffer::from_slice(&[1u32])?);
//!     let mut graph = Graph::new()?;
//!     let first = graph.add_kernel(&[], &double, one, (&mut value,))?;
//!     graph.add_kernel(&[first], &double, one, (&mut value,))?;
//!
//!     let executable = graph.instantiate()?;
//!     for _ in 0..3 {
//!         // SAFETY: `value` outlives the launches, which the download waits for.
//!         unsafe { executable.launch(&stream)? };
//!     }
//!     report.check_eq("six doublings", value.as_host_vec()?[0], 64);
//!     Ok(())
//! }
//! assert_eq!(harness::Sample::cpu_only("double").run(run), std::process::ExitCode::SUCCESS);
//! ```

mod capture;
mod conditional;
mod executable;
mod host;
mod inspect;
mod memory;
mod nodes;

use std::ptr;

use anyhow::Result;
pub use capture::Capture;
pub use conditional::Condition;
use cuda_loader::Status;
use cuda_loader::calls::{self, Handle};
pub use executable::Executable;
use host::Closure;
pub use inspect::NodeKind;
pub use memory::{footprint, free, trim};

/// A graph that can still be changed. It belongs to the device that was current when it was made.
pub struct Graph {
    handle: Handle,
    /// What its host nodes call.
    closures: Vec<Closure>,
}

/// One node of a [`Graph`], for later ones to depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Node(Handle);

impl Graph {
    /// A graph with no nodes. If the driver is too old for graphs, the error waives the sample.
    pub fn new() -> Result<Self> {
        require_driver()?;
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuGraphCreate(&mut handle, 0) }.result()?;
        Ok(Self { handle, closures: Vec::new() })
    }

    /// A second graph with the same nodes. One that allocates or has conditions cannot be copied.
    pub fn try_clone(&self) -> Result<Self> {
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuGraphClone(&mut handle, self.handle) }.result()?;
        Ok(Self { handle, closures: self.closures.clone() })
    }

    /// Makes one of the driver's calls that add a node. They all start with the same four arguments.
    fn add(
        &mut self,
        after: &[Node],
        call: impl FnOnce(*mut Handle, Handle, *const Handle, usize) -> Status,
    ) -> Result<Node> {
        let (mut node, dependencies) =
            (ptr::null_mut(), after.first().map_or(ptr::null(), |_| after.as_ptr()));
        call(&mut node, self.handle, dependencies.cast(), after.len()).result()?;
        Ok(Node(node))
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        // SAFETY: this is the graph's only owner, and its executables do not need it.
        let _ = unsafe { calls::cuGraphDestroy(self.handle) };
    }
}

/// The release that has every call made here, but those for conditions.
fn require_driver() -> Result<()> {
    crate::require_driver((11, 4), "graphs")
}

fn current_context() -> Result<Handle> {
    let mut context = ptr::null_mut();
    // SAFETY: it writes one handle.
    unsafe { calls::cuCtxGetCurrent(&mut context) }.result()?;
    Ok(context)
}
