//! A graph that is ready to launch.

use std::sync::Arc;

use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Outcome};
use parking_lot::Mutex;

use super::{Action, Graph, NodeId};
use crate::operation::Operation;
use crate::queue::Mark;

/// A change replaces the whole graph, so launches that are queued already keep theirs.
pub(crate) struct Executable {
    graph: Mutex<Arc<Graph>>,
    /// Each launch comes after the one before, whichever streams they are in.
    pub(crate) last_launch: Mutex<Option<Mark>>,
}

impl Executable {
    pub(crate) fn new(graph: &Graph) -> Self {
        Self { graph: Arc::new(graph.snapshot()).into(), last_launch: Mutex::default() }
    }

    /// What a launch that is queued now runs.
    pub(crate) fn graph(&self) -> Arc<Graph> {
        Arc::clone(&self.graph.lock())
    }

    pub(crate) fn set_kernel(&self, id: NodeId, launch: Operation) -> Outcome {
        let mut current = self.graph.lock();
        let mut graph = current.snapshot();
        let node = graph
            .nodes
            .get_mut()
            .iter_mut()
            .find(|node| node.id == id && id.kind() == node_type::KERNEL);
        node.ok_or(Code::INVALID_VALUE)?.action = Action::Run(launch);
        *current = Arc::new(graph);
        Ok(())
    }

    /// Takes the parameters of `newer`, which has the same nodes and edges in the same order.
    pub(crate) fn update(&self, newer: &Graph) -> Outcome {
        let mut current = self.graph.lock();
        let mut newer = newer.snapshot();
        let shape = |graph: &Graph| {
            let ids = graph.node_ids();
            let position = |id| ids.iter().position(|&other| other == id);
            let edges: Vec<_> = graph
                .edges()
                .into_iter()
                .map(|(from, to)| (position(from), position(to)))
                .collect();
            (ids.iter().map(|id| id.kind()).collect::<Vec<_>>(), edges)
        };
        if shape(&current) != shape(&newer) {
            return Err(Code::GRAPH_EXEC_UPDATE_FAILURE.into());
        }
        // The nodes keep the handles by which the program knows them.
        for (new, old) in newer.nodes.get_mut().iter_mut().zip(current.nodes.read().iter()) {
            new.id = old.id;
            new.after = old.after.clone();
        }
        *current = Arc::new(newer);
        Ok(())
    }
}
