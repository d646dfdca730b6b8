//! What a node does, and the order in which a graph's nodes do it.

use std::collections::BTreeMap;
use std::ptr::with_exposed_provenance_mut as pointer;
use std::sync::Arc;

use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Refusal};
use simt_executor::Origin;

use super::{Graph, Node, NodeId, ancestry};
use crate::device::Device;
use crate::graph_memory::Reservation;
use crate::operation::{Operand, Operation};
use crate::races::{Deed, HostPages, race_between_nodes};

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

    /// The memory that it may use and that the host can reach.
    pub(crate) fn host_pages(&self) -> Vec<HostPages> {
        match self {
            Self::Run(operation) => operation.host_pages.clone(),
            Self::Conditional { body, .. } => body.host_pages(),
            Self::Allocate(_) | Self::Free(_) => Vec::new(),
        }
    }

    /// Gives what it has done, if races are looked for.
    pub(crate) fn run(&self, device: &Device) -> Vec<Deed> {
        let memory = &device.graph_memory;
        let is_absent = |Operand { allocation, .. }: &Operand| {
            allocation.origin() == Origin::Graph && !memory.is_live(allocation.address())
        };
        match self {
            Self::Run(Operation { name, operands, .. }) if operands.iter().any(is_absent) => device.fail(format_args!(
                "`{name}` uses a graph's memory while that is not allocated\n  fix: make it depend on the allocation, and the free on it"
            )),
            Self::Run(operation) => return Vec::from_iter(operation.run()),
            Self::Allocate(reservation) if !memory.commit(reservation) => device.fail(format_args!(
                "a graph allocates again what its last launch left allocated\n  fix: free it between two launches"
            )),
            Self::Free(reservation) if !memory.release(reservation.address) => device.fail(format_args!(
                "a double or invalid free of a graph's memory\n  fix: free it once after each launch that allocates it"
            )),
            Self::Allocate(_) | Self::Free(_) => {}
            Self::Conditional { word, repeats, body } => return body.run_as_body(device, *word, *repeats),
        }
        Vec::new()
    }
}

impl Graph {
    pub(crate) fn host_pages(&self) -> Vec<HostPages> {
        self.nodes.read().iter().flat_map(|node| node.action.host_pages()).collect()
    }

    /// Of the nodes that are ready, the one added last runs first. A missing dependency then shows.
    pub(crate) fn run(&self, device: &Device) -> Vec<Deed> {
        for (word, default) in self.conditions.lock().iter() {
            // SAFETY: the graph owns the word, and none of its kernels is running.
            unsafe { pointer::<u32>(word.address).write(*default) };
        }
        let nodes = self.nodes.read();
        let mut done = BTreeMap::new();
        while device.health().is_ok()
            && let Some(node) = nodes.iter().rfind(|node| {
                !done.contains_key(&node.id) && node.after.iter().all(|id| done.contains_key(id))
            })
        {
            // A stream's work holds its buffers alive. A graph is launched long after it has named them.
            if let Action::Run(Operation { name, operands, .. }) = &node.action
                && operands.iter().any(|operand| operand.allocation.is_freed())
            {
                device.fail(format_args!(
                    "`{name}` in a graph uses memory that was already freed\n  fix: keep each buffer alive until the graph's last launch has ended"
                ));
                break;
            }
            let deeds = node.action.run(device);
            if let Some(races) = &device.races
                && let Some(race) = race_of(node, &deeds, &nodes, &done)
            {
                races.fail(race);
            }
            done.insert(node.id, deeds);
        }
        done.into_values().flatten().collect()
    }

    /// Runs if, or while, the word at this address is not zero.
    fn run_as_body(&self, device: &Device, word: usize, repeats: bool) -> Vec<Deed> {
        let mut deeds = Vec::new();
        if device.machine.memory.find(word..word + size_of::<u32>()).is_err() {
            device.fail(format_args!(
                "a conditional node has no condition\n  fix: use one of the same graph"
            ));
        }
        // SAFETY: on a healthy device the word is alive and aligned, and no kernel of this graph is running.
        while device.health().is_ok() && unsafe { pointer::<u32>(word).read_volatile() } != 0 {
            deeds.extend(self.run(device));
            // A loop that has read garbage may never end.
            if !repeats || device.races.as_ref().is_some_and(|races| races.has_suspect()) {
                break;
            }
        }
        deeds
    }
}

/// A race between `node`, which has just done `deeds`, and one that is `done` and that it does not depend on.
fn race_of(
    node: &Node,
    deeds: &[Deed],
    nodes: &[Node],
    done: &BTreeMap<NodeId, Vec<Deed>>,
) -> Option<String> {
    let earlier = ancestry(nodes, &node.after);
    let mut unordered = done.iter().filter(|(id, _)| !earlier.contains(id));
    unordered.find_map(|(&id, theirs)| match id < node.id {
        true => race_between_nodes(theirs, deeds),
        false => race_between_nodes(deeds, theirs),
    })
}
