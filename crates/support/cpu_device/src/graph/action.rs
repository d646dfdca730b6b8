//! What a node does, and the order in which a graph's nodes do it.

use std::collections::HashSet;
use std::ptr::with_exposed_provenance_mut as pointer;
use std::sync::Arc;

use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Refusal};
use simt_executor::Origin;

use super::Graph;
use crate::device::Device;
use crate::graph_memory::Reservation;
use crate::operation::Operation;

#[derive(Clone)]
pub(crate) enum Action {
    Run(Operation),
    Allocate(Arc<Reservation>),
    Free(Arc<Reservation>),
    /// Runs `body` if, or while, the word at this address is not zero.
    Conditional {
        word: usize,
        repeats: bool,
        body: Arc<Graph>,
    },
}

impl Action {
    /// Frees what some graph allocates at `address`.
    pub(crate) fn free(device: &Device, address: usize) -> Result<Self, Refusal> {
        Ok(Self::Free(device.graph_memory.find(address).ok_or(Code::INVALID_VALUE)?))
    }

    pub(super) fn kind(&self) -> u32 {
        match self {
            Self::Run(operation) => operation.kind,
            Self::Allocate(_) => node_type::ALLOCATION,
            Self::Free(_) => node_type::FREE,
            Self::Conditional { .. } => node_type::CONDITIONAL,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Run(operation) => operation.name,
            Self::Allocate(_) => "allocation",
            Self::Free(_) => "free",
            Self::Conditional { repeats: true, .. } => "while",
            Self::Conditional { .. } => "if",
        }
    }

    pub(crate) fn run(&self, device: &Device) {
        let memory = &device.graph_memory;
        match self {
            Self::Run(Operation { name, buffers, work, .. }) => {
                if buffers.iter().any(|buffer| buffer.origin() == Origin::Graph && !memory.is_live(buffer.address())) {
                    return device.fail(format_args!(
                        "`{name}` uses a graph's memory while that is not allocated\n  fix: make it depend on the allocation, and the free on it"
                    ));
                }
                work();
            }
            Self::Allocate(reservation) if !memory.commit(reservation) => device.fail(format_args!(
                "a graph allocates again what its last launch left allocated\n  fix: free it between two launches"
            )),
            Self::Free(reservation) if !memory.release(reservation.address) => device.fail(format_args!(
                "a double or invalid free of a graph's memory\n  fix: free it once after each launch that allocates it"
            )),
            Self::Allocate(_) | Self::Free(_) => {}
            &Self::Conditional { word, repeats, ref body } => {
                if device.machine.memory.find(word..word + size_of::<u32>()).is_err() {
                    return device.fail(format_args!("a conditional node has no condition\n  fix: use one of the same graph"));
                }
                // SAFETY: the word is alive and aligned, and no kernel of this graph is running.
                while device.health().is_ok() && unsafe { pointer::<u32>(word).read_volatile() } != 0 {
                    body.run(device);
                    if !repeats {
                        break;
                    }
                }
            }
        }
    }
}

impl Graph {
    /// Of the nodes that are ready, the one added last runs first. A missing dependency then shows.
    pub(crate) fn run(&self, device: &Device) {
        for (word, default) in self.conditions.lock().iter() {
            // SAFETY: the graph owns the word, and none of its kernels is running.
            unsafe { pointer::<u32>(word.address).write(*default) };
        }
        let nodes = self.nodes.lock();
        let mut done = HashSet::new();
        while device.health().is_ok()
            && let Some(node) = nodes.iter().rfind(|node| {
                !done.contains(&node.id) && node.after.iter().all(|id| done.contains(id))
            })
        {
            // A stream's work holds its buffers alive. A graph is launched long after it has named them.
            if let Action::Run(Operation { name, buffers, .. }) = &node.action
                && buffers.iter().any(|buffer| buffer.is_freed())
            {
                return device.fail(format_args!(
                    "`{name}` in a graph uses memory that was already freed\n  fix: keep each buffer alive until the graph's last launch has ended"
                ));
            }
            node.action.run(device);
            done.insert(node.id);
        }
    }
}
