//! Graphs: work with its dependencies, built once and run many times.

mod action;
mod capture;
mod executable;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) use action::Action;
pub(crate) use capture::{Capture, CaptureSlot, thread_is_capturing};
use cuda_loader::calls::Handle;
use cuda_loader::{Code, Refusal};
pub(crate) use executable::Executable;
use parking_lot::{Mutex, RwLock};

use crate::device::Device;
use crate::graph_memory::Reservation;

#[derive(Default)]
pub(crate) struct Graph {
    /// Each comes after those that it depends on.
    nodes: RwLock<Vec<Node>>,
    /// The word of each condition, and the value that it starts a launch with.
    conditions: Mutex<Vec<(Arc<Reservation>, u32)>>,
}

#[derive(Clone)]
struct Node {
    id: NodeId,
    after: Vec<NodeId>,
    action: Action,
}

/// A node's handle: a serial number, and below it the node's type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(usize);

impl NodeId {
    fn new(kind: u32) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        Self(NEXT.fetch_add(1, Relaxed) << 8 | kind as usize)
    }

    pub(crate) fn kind(self) -> u32 {
        (self.0 & 0xff) as u32
    }
}

impl From<Handle> for NodeId {
    fn from(handle: Handle) -> Self {
        Self(handle.addr())
    }
}

impl From<NodeId> for Handle {
    fn from(id: NodeId) -> Self {
        std::ptr::without_provenance_mut(id.0)
    }
}

impl Graph {
    pub(crate) fn add(&self, after: Vec<NodeId>, action: Action) -> Result<NodeId, Refusal> {
        let mut nodes = self.nodes.write();
        let is_fine =
            |(at, id)| !after[..at].contains(id) && nodes.iter().any(|node| node.id == *id);
        if !after.iter().enumerate().all(is_fine) {
            return Err(Code::INVALID_VALUE.into());
        }
        let id = NodeId::new(action.kind());
        nodes.push(Node { id, after, action });
        Ok(id)
    }

    /// As on a GPU, it gets the address of an allocation that is sure to be freed before it.
    pub(crate) fn add_allocation(
        &self,
        after: Vec<NodeId>,
        device: &Device,
        bytes: usize,
    ) -> Result<(NodeId, usize), Refusal> {
        let earlier = ancestry(&self.nodes.read(), &after);
        let mut seen = HashSet::new();
        // The last node to name an allocation says whether it is free.
        let reusable = self.nodes.read().iter().rev().find_map(|node| match &node.action {
            Action::Allocate(memory) | Action::Free(memory) if !seen.insert(memory.address) => None,
            Action::Free(memory) if earlier.contains(&node.id) && memory.bytes >= bytes => {
                Some(Arc::clone(memory))
            }
            _ => None,
        });
        let memory = reusable.map_or_else(|| device.reserve(bytes), Ok)?;
        let address = memory.address;
        Ok((self.add(after, Action::Allocate(memory))?, address))
    }

    /// Gives the address of a word that kernels set and a conditional node reads.
    pub(crate) fn add_condition(&self, device: &Device, default: u32) -> Result<usize, Refusal> {
        let word = device.reserve(size_of::<u32>())?;
        let address = word.address;
        self.conditions.lock().push((word, default));
        Ok(address)
    }

    /// A copy that can be changed apart. A GPU makes none of a graph that owns memory or conditions.
    pub(crate) fn duplicate(&self) -> Result<Self, Refusal> {
        if self.nodes.read().iter().any(|node| !matches!(node.action, Action::Run(_))) {
            return Err(Code::NOT_SUPPORTED.into());
        }
        Ok(self.snapshot())
    }

    pub(crate) fn node_ids(&self) -> Vec<NodeId> {
        self.nodes.read().iter().map(|node| node.id).collect()
    }

    pub(crate) fn edges(&self) -> Vec<(NodeId, NodeId)> {
        self.nodes
            .read()
            .iter()
            .flat_map(|node| node.after.iter().map(|&before| (before, node.id)))
            .collect()
    }

    pub(crate) fn dot(&self) -> String {
        format!("digraph dot {{\n{}}}\n", self.dot_statements())
    }

    fn dot_statements(&self) -> String {
        let mut text = String::new();
        for Node { id: NodeId(id), after, action } in self.nodes.read().iter() {
            text += &format!("n{id} [label=\"{}\"];\n", action.name());
            after.iter().for_each(|NodeId(before)| text += &format!("n{before} -> n{id};\n"));
            if let Action::Conditional { body, .. } = action {
                text += &format!(
                    "subgraph cluster_{id} {{\nlabel=\"body\";\n{}}}\n",
                    body.dot_statements()
                );
            }
        }
        text
    }

    /// The graph as it is now, bodies included.
    fn snapshot(&self) -> Self {
        let mut nodes = self.nodes.read().clone();
        for node in &mut nodes {
            if let Action::Conditional { body, .. } = &mut node.action {
                *body = Arc::new(body.snapshot());
            }
        }
        Self { nodes: nodes.into(), conditions: self.conditions.lock().clone().into() }
    }
}

/// The `last` nodes, and all that they depend on in any number of steps.
fn ancestry(nodes: &[Node], last: &[NodeId]) -> HashSet<NodeId> {
    let mut found: HashSet<_> = last.iter().copied().collect();
    for node in nodes.iter().rev() {
        if found.contains(&node.id) {
            found.extend(&node.after);
        }
    }
    found
}
