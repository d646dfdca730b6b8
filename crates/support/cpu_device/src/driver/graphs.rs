//! Graphs.

use std::ffi::{CStr, c_char};
use std::ptr;
use std::sync::Arc;

use cuda_loader::calls::{Graphs, Handle};
use cuda_loader::layouts::{
    AllocationNode, ConditionalNode, Copy3d, FillNode, HostNode, KernelNode, node_type,
};
use cuda_loader::{Code, Outcome, Refusal};

use super::{geometry, get, put};
use crate::CpuDriver;
use crate::graph::{Action, Executable, Graph, NodeId};
use crate::operation::Operation;

/// The nodes that a new one depends on.
fn listed(nodes: *const Handle, count: usize) -> Result<Vec<NodeId>, Refusal> {
    (0..count).map(|index| get(nodes.wrapping_add(index)).map(NodeId::from)).collect()
}

/// Answers as the driver's lists do: with a null `out`, only how many there are.
fn list(out: *mut Handle, count: *mut usize, nodes: &[NodeId]) -> Outcome {
    let len = if out.is_null() { nodes.len() } else { nodes.len().min(get(count)?) };
    if !out.is_null() {
        (0..len).try_for_each(|index| put(out.wrapping_add(index), nodes[index].into()))?;
    }
    put(count, len)
}

impl CpuDriver {
    fn add_node(
        &self,
        node: *mut Handle,
        graph: Handle,
        after: Vec<NodeId>,
        action: Action,
    ) -> Outcome {
        put(node, self.graphs.get(graph)?.add(after, action)?.into())
    }

    /// # Safety
    ///
    /// `node` has a valid pointer for each of the kernel's parameters.
    unsafe fn kernel_node(&self, node: KernelNode) -> Result<Operation, Refusal> {
        let geometry = geometry(node.grid, node.block, node.shared_bytes);
        // SAFETY: the caller's promise.
        unsafe { self.launching(node.function, geometry, self.current()?, node.parameters, false) }
    }
}

impl Graphs for CpuDriver {
    unsafe fn cuGraphCreate(&self, graph: *mut Handle, _: u32) -> Outcome {
        put(graph, self.graphs.insert(Graph::default()))
    }

    unsafe fn cuGraphDestroy(&self, graph: Handle) -> Outcome {
        self.graphs.remove(graph)
    }

    unsafe fn cuGraphClone(&self, clone: *mut Handle, graph: Handle) -> Outcome {
        put(clone, self.graphs.insert(self.graphs.get(graph)?.duplicate()?))
    }

    unsafe fn cuGraphAddKernelNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        parameters: *const KernelNode,
    ) -> Outcome {
        // SAFETY: the caller gives the kernel's parameters.
        let launch = unsafe { self.kernel_node(get(parameters)?) }?;
        self.add_node(node, graph, listed(dependencies, count)?, Action::Run(launch))
    }

    unsafe fn cuGraphAddMemcpyNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        copy: *const Copy3d,
        _: Handle,
    ) -> Outcome {
        // SAFETY: the caller keeps the host memory alive for every launch of the graph.
        let copy = unsafe { self.copy_rows(get(copy)?) }?;
        self.add_node(node, graph, listed(dependencies, count)?, Action::Run(copy))
    }

    unsafe fn cuGraphAddMemsetNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        fill: *const FillNode,
        _: Handle,
    ) -> Outcome {
        let fill = match get(fill)? {
            FillNode { to, value, element_bytes: 1, width, height: 1, .. } => {
                self.filling(to as usize, value as u8, width)?
            }
            FillNode { to, value, element_bytes: 4, width, height: 1, .. } => {
                self.filling(to as usize, value, width)?
            }
            _ => return Err(Refusal::Missing),
        };
        self.add_node(node, graph, listed(dependencies, count)?, Action::Run(fill))
    }

    unsafe fn cuGraphAddHostNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        call: *const HostNode,
    ) -> Outcome {
        let HostNode { function, data } = get(call)?;
        // SAFETY: the caller gives this function for this data.
        let call = unsafe { self.host_call(function, data) }?;
        self.add_node(node, graph, listed(dependencies, count)?, Action::Run(call))
    }

    unsafe fn cuGraphAddMemAllocNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        allocation: *mut AllocationNode,
    ) -> Outcome {
        let request = get(allocation)?;
        let graph = self.graphs.get(graph)?;
        let (id, address) = graph.add_allocation(
            listed(dependencies, count)?,
            self.device(request.device)?,
            request.bytes,
        )?;
        put(allocation, AllocationNode { address: address as u64, ..request })
            .and(put(node, id.into()))
    }

    unsafe fn cuGraphAddMemFreeNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        address: u64,
    ) -> Outcome {
        let free = Action::free(self.current()?, address as usize)?;
        self.add_node(node, graph, listed(dependencies, count)?, free)
    }

    unsafe fn cuGraphConditionalHandleCreate(
        &self,
        condition: *mut u64,
        graph: Handle,
        _: Handle,
        default: u32,
        _: u32,
    ) -> Outcome {
        put(condition, self.graphs.get(graph)?.add_condition(self.current()?, default)? as u64)
    }

    unsafe fn cuGraphAddNode(
        &self,
        node: *mut Handle,
        graph: Handle,
        dependencies: *const Handle,
        count: usize,
        parameters: *mut ConditionalNode,
    ) -> Outcome {
        let request = get(parameters)?;
        if (request.kind, request.body_count) != (node_type::CONDITIONAL, 1) || request.repeats > 1
        {
            return Err(Refusal::Missing);
        }
        let body = Arc::<Graph>::default();
        // The caller reads the body's handle through a pointer, which has to stay valid.
        let bodies = ptr::from_mut(Box::leak(Box::new(self.graphs.insert(Arc::clone(&body)))));
        let action = Action::Conditional {
            word: request.condition as usize,
            repeats: request.repeats == 1,
            body,
        };
        self.add_node(node, graph, listed(dependencies, count)?, action)?;
        put(parameters, ConditionalNode { bodies: bodies.expose_provenance(), ..request })
    }

    unsafe fn cuGraphGetNodes(
        &self,
        graph: Handle,
        nodes: *mut Handle,
        count: *mut usize,
    ) -> Outcome {
        list(nodes, count, &self.graphs.get(graph)?.node_ids())
    }

    unsafe fn cuGraphGetEdges(
        &self,
        graph: Handle,
        from: *mut Handle,
        to: *mut Handle,
        count: *mut usize,
    ) -> Outcome {
        let (sources, targets): (Vec<_>, Vec<_>) =
            self.graphs.get(graph)?.edges().into_iter().unzip();
        list(from, count, &sources).and_then(|()| list(to, count, &targets))
    }

    unsafe fn cuGraphNodeGetType(&self, node: Handle, kind: *mut u32) -> Outcome {
        put(kind, NodeId::from(node).kind())
    }

    unsafe fn cuGraphDebugDotPrint(&self, graph: Handle, path: *const c_char, _: u32) -> Outcome {
        // SAFETY: the caller gives a C string.
        let path = unsafe { CStr::from_ptr(path) }.to_str().map_err(|_| Code::INVALID_VALUE)?;
        Ok(std::fs::write(path, self.graphs.get(graph)?.dot()).map_err(|_| Code::INVALID_VALUE)?)
    }

    unsafe fn cuStreamBeginCapture_v2(&self, stream: Handle, _: u32) -> Outcome {
        if stream.addr() <= 1 {
            return Err(Code::STREAM_CAPTURE_UNSUPPORTED.into());
        }
        self.stream(stream)?.capture.begin()
    }

    unsafe fn cuStreamIsCapturing(&self, stream: Handle, status: *mut u32) -> Outcome {
        put(status, self.stream(stream)?.is_capturing().into())
    }

    unsafe fn cuStreamEndCapture(&self, stream: Handle, graph: *mut Handle) -> Outcome {
        put(graph, self.graphs.insert(self.stream(stream)?.capture.end()?))
    }

    unsafe fn cuGraphInstantiateWithFlags(
        &self,
        executable: *mut Handle,
        graph: Handle,
        flags: u64,
    ) -> Outcome {
        if flags != 0 {
            return Err(Refusal::Missing);
        }
        put(executable, self.executables.insert(Executable::new(&*self.graphs.get(graph)?)))
    }

    /// There is nowhere to send it to.
    unsafe fn cuGraphUpload(&self, executable: Handle, stream: Handle) -> Outcome {
        self.executables.get(executable)?;
        self.stream(stream)?.uncaptured()?.device.health()
    }

    unsafe fn cuGraphLaunch(&self, executable: Handle, stream: Handle) -> Outcome {
        let executable = self.executables.get(executable)?;
        self.stream(stream)?.uncaptured()?.launch_graph(&executable)
    }

    unsafe fn cuGraphExecKernelNodeSetParams(
        &self,
        executable: Handle,
        node: Handle,
        parameters: *const KernelNode,
    ) -> Outcome {
        // SAFETY: the caller gives the kernel's parameters.
        let launch = unsafe { self.kernel_node(get(parameters)?) }?;
        self.executables.get(executable)?.set_kernel(node.into(), launch)
    }

    unsafe fn cuGraphExecUpdate(
        &self,
        executable: Handle,
        graph: Handle,
        _: *mut Handle,
        _: *mut u32,
    ) -> Outcome {
        self.executables.get(executable)?.update(&*self.graphs.get(graph)?)
    }

    unsafe fn cuGraphExecDestroy(&self, executable: Handle) -> Outcome {
        self.executables.remove(executable)
    }

    unsafe fn cuDeviceGetGraphMemAttribute(
        &self,
        device: i32,
        attribute: u32,
        value: *mut u64,
    ) -> Outcome {
        const RESERVED_BYTES: u32 = 2;
        if attribute != RESERVED_BYTES {
            return Err(Refusal::Missing);
        }
        put(value, self.device(device)?.graph_memory.footprint() as u64)
    }

    unsafe fn cuDeviceGraphMemTrim(&self, device: i32) -> Outcome {
        self.device(device).map(|device| device.graph_memory.trim())
    }
}
