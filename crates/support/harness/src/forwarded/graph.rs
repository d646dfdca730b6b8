//! [`simt_host::graph`], with errors of `anyhow`.

use std::path::Path;

use anyhow::Result;
use bytemuck::TransparentWrapper;
use cust::memory::DeviceSlice;
use cust::stream::Stream;
use simt::{Element, LaunchConfig, Params};
pub use simt_host::graph::{Condition, Node, NodeKind};
use simt_host::{Args, graph};

use crate::failure::lift;
use crate::{Function, Gpu};

wrapper!(Graph [] []: graph::Graph);
wrapper!(Capture [] []: graph::Capture);
wrapper!(Executable [] []: graph::Executable);

// SAFETY: `wrapper!` makes it transparent.
unsafe impl TransparentWrapper<graph::Graph> for Graph {}
// SAFETY: `wrapper!` makes this transparent too.
unsafe impl TransparentWrapper<graph::Capture> for Capture {}

impl Graph {
    pub fn new() -> Result<Self> {
        graph::Graph::new().map(Self).map_err(lift)
    }

    pub fn capture(
        stream: &Stream,
        queue: impl FnOnce(&mut Capture) -> Result<()>,
    ) -> Result<Self> {
        let captured =
            graph::Graph::capture(stream, |capture| Ok(queue(Capture::wrap_mut(capture))?));
        captured.map(Self).map_err(lift)
    }

    pub fn try_clone(&self) -> Result<Self> {
        self.0.try_clone().map(Self).map_err(lift)
    }

    pub fn instantiate(&self) -> Result<Executable> {
        self.0.instantiate().map(Executable).map_err(lift)
    }

    pub fn add_kernel<P: Params>(
        &mut self,
        after: &[Node],
        kernel: &Function<'_, P>,
        config: LaunchConfig,
        arguments: impl Args<P>,
    ) -> Result<Node> {
        self.0.add_kernel(after, kernel, config, arguments).map_err(lift)
    }

    pub fn add_upload<T: Element>(
        &mut self,
        after: &[Node],
        to: &mut DeviceSlice<T>,
        from: &[T],
    ) -> Result<Node> {
        self.0.add_upload(after, to, from).map_err(lift)
    }

    pub fn add_download<T: Element>(
        &mut self,
        after: &[Node],
        to: &mut [T],
        from: &DeviceSlice<T>,
    ) -> Result<Node> {
        self.0.add_download(after, to, from).map_err(lift)
    }

    pub fn add_fill<T: Element>(
        &mut self,
        after: &[Node],
        to: &mut DeviceSlice<T>,
        byte: u8,
    ) -> Result<Node> {
        self.0.add_fill(after, to, byte).map_err(lift)
    }

    pub fn add_host(
        &mut self,
        after: &[Node],
        work: impl Fn() + Send + Sync + 'static,
    ) -> Result<Node> {
        self.0.add_host(after, work).map_err(lift)
    }

    pub fn add_allocation<T: Element>(
        &mut self,
        after: &[Node],
        len: usize,
    ) -> Result<(Node, DeviceSlice<T>)> {
        self.0.add_allocation(after, len).map_err(lift)
    }

    pub fn add_free<T: Element>(
        &mut self,
        after: &[Node],
        memory: &DeviceSlice<T>,
    ) -> Result<Node> {
        self.0.add_free(after, memory).map_err(lift)
    }

    pub fn condition(&mut self, initially: bool) -> Result<Condition> {
        self.0.condition(initially).map_err(lift)
    }

    pub fn add_if(
        &mut self,
        after: &[Node],
        condition: Condition,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        self.0.add_if(after, condition, |body| Ok(build(Self::wrap_mut(body))?)).map_err(lift)
    }

    pub fn add_while(
        &mut self,
        after: &[Node],
        condition: Condition,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        self.0.add_while(after, condition, |body| Ok(build(Self::wrap_mut(body))?)).map_err(lift)
    }

    pub fn node_kinds(&self) -> Result<Vec<NodeKind>> {
        self.0.node_kinds().map_err(lift)
    }

    pub fn edge_count(&self) -> Result<usize> {
        self.0.edge_count().map_err(lift)
    }

    /// An error names `flag`, which gave the path.
    pub fn write_dot(&self, flag: &str, path: &Path) -> Result<()> {
        whole_file::check(path).map_err(|error| crate::files::unwritable(flag, path, error))?;
        self.0.write_dot(path).map_err(lift)
    }
}

impl Capture {
    pub fn call_host(
        &mut self,
        stream: &Stream,
        work: impl Fn() + Send + Sync + 'static,
    ) -> Result<()> {
        self.0.call_host(stream, work).map_err(lift)
    }
}

impl Executable {
    pub unsafe fn launch(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.0.launch(stream) }.map_err(lift)
    }

    pub fn set_kernel<P: Params>(
        &mut self,
        graph: &Graph,
        node: Node,
        kernel: &Function<'_, P>,
        config: LaunchConfig,
        arguments: impl Args<P>,
    ) -> Result<()> {
        self.0.set_kernel(graph, node, kernel, config, arguments).map_err(lift)
    }

    pub fn update(&mut self, newer: &Graph) -> Result<()> {
        self.0.update(newer).map_err(lift)
    }
}

pub unsafe fn free<T: Element>(memory: &DeviceSlice<T>, stream: &Stream) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe { graph::free(memory, stream) }.map_err(lift)
}

pub fn footprint(gpu: &Gpu) -> Result<u64> {
    graph::footprint(gpu).map_err(lift)
}

pub fn trim(gpu: &Gpu) -> Result<()> {
    graph::trim(gpu).map_err(lift)
}
