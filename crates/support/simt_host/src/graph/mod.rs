//! CUDA graphs: work and its dependencies, described once and launched many times with one call.
//!
//! A [`Graph`] is built node by node or [captured](Graph::capture) from streams, and is then made an
//! [`Executable`]. Nodes keep the addresses of their buffers, so it is the launch that is `unsafe`.
//!
//! ```
//! use cust::prelude::*;
//! use simt::{ViewMut, kernel};
//! use simt_host::graph::Graph;
//! use simt_host::{Gpu, GpuCode, LaunchConfig, Target};
//!
//! #[kernel]
//! fn double(value: ViewMut<u32>) {
//!     value.set(0, 2 * value.get(0));
//! }
//!
//! let gpu = Gpu::open(Target::cpu())?;
//! let double = gpu.module(GpuCode::CPU_ONLY)?.kernel(double)?;
//! let one_thread = LaunchConfig::new(1, 1);
//! let mut value = DeviceBuffer::from_slice(&[1u32])?;
//!
//! let mut graph = Graph::new()?;
//! let first = graph.add_kernel(&[], &double, one_thread, (&mut value,))?;
//! graph.add_kernel(&[first], &double, one_thread, (&mut value,))?;
//! let executable = graph.instantiate()?;
//!
//! let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//! for _ in 0..3 {
//!     // SAFETY: `value` outlives the launches, which the download waits for.
//!     unsafe { executable.launch(&stream)? };
//! }
//! assert_eq!(value.as_host_vec()?, [64]);
//! # Ok::<(), simt_host::Error>(())
//! ```

mod capture;
mod conditional;
mod executable;
mod host;
mod inspect;
mod memory;
mod nodes;

use std::cell::RefCell;
use std::ptr;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use capture::Capture;
pub(crate) use capture::{require_captured, thread_is_capturing};
pub use conditional::Condition;
use cuda_loader::Status;
use cuda_loader::calls::{self, Handle};
pub use executable::Executable;
use host::Closure;
pub use inspect::NodeKind;
pub use memory::{footprint, free, trim};

use crate::backend::Home;
use crate::error::{Result, ensure};

/// A graph that can still be changed. It belongs to the device that was current when it was made.
pub struct Graph {
    handle: Handle,
    id: GraphId,
    /// This graph or, for a conditional node's body, the outermost graph that it is part of.
    root: Rc<Root>,
}

/// Owns a graph, and with it the bodies of its conditional nodes.
struct Root {
    handle: Handle,
    id: GraphId,
    home: Home,
    /// What the host nodes call.
    closures: RefCell<Vec<Closure>>,
}

/// Tells graphs apart. A handle would not, since the driver reuses that of a destroyed graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct GraphId(u64);

/// One node of a [`Graph`], for later nodes of that same graph to depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    handle: Handle,
    graph: GraphId,
}

impl Graph {
    /// A graph with no nodes. If the driver is too old for graphs, the error is
    /// [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn new() -> Result<Self> {
        require_driver()?;
        let home = Home::current()?;
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuGraphCreate(&mut handle, 0) }.result()?;
        Ok(Self::owning(handle, home, Vec::new()))
    }

    /// A second graph with the same nodes. One that allocates or has conditions cannot be copied.
    pub fn try_clone(&self) -> Result<Self> {
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuGraphClone(&mut handle, self.handle) }.result()?;
        Ok(Self::owning(handle, self.root.home, self.closures()))
    }

    fn owning(handle: Handle, home: Home, closures: Vec<Closure>) -> Self {
        let id = GraphId::new();
        let root = Rc::new(Root { handle, id, home, closures: RefCell::new(closures) });
        Self { handle, id, root }
    }

    fn closures(&self) -> Vec<Closure> {
        self.root.closures.borrow().clone()
    }

    /// The driver's handle of a node, which is alive because this graph is.
    fn own(&self, node: Node) -> Result<Handle> {
        ensure!(
            node.graph == self.id,
            "the node is not one of that graph's";
            fix "use a node only with the graph that it was added to"
        );
        Ok(node.handle)
    }

    /// Makes one of the driver's calls that add a node. They all start with the same four arguments.
    fn add(
        &mut self,
        after: &[Node],
        call: impl FnOnce(*mut Handle, Handle, *const Handle, usize) -> Status,
    ) -> Result<Node> {
        let after = after.iter().map(|&node| self.own(node)).collect::<Result<Vec<_>>>()?;
        let dependencies = if after.is_empty() { ptr::null() } else { after.as_ptr() };
        let mut handle = ptr::null_mut();
        call(&mut handle, self.handle, dependencies, after.len()).result()?;
        Ok(Node { handle, graph: self.id })
    }
}

impl GraphId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        // SAFETY: this is the graph's only owner, and its executables do not need it.
        let _ = self.home.backend.enter(|| unsafe { calls::cuGraphDestroy(self.handle) });
    }
}

/// The release that has every call made here, but those for conditions.
fn require_driver() -> Result<()> {
    crate::require_driver((11, 4), "graphs")
}

fn current_context() -> Result<Handle> {
    Home::current().map(Home::context)
}
