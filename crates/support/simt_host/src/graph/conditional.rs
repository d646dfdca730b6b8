//! Branches and loops that the device decides.

use std::rc::Rc;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::{ConditionalNode, node_type};
use simt::Param;

use super::{Graph, GraphId, Node, current_context};
use crate::Arg;
use crate::error::{Result, ensure};

/// What one conditional node tests. Pass it for a kernel's [`simt::Condition`].
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    handle: u64,
    root: GraphId,
}

impl Arg<simt::Condition> for Condition {
    unsafe fn into_param(self) -> simt::Condition {
        // SAFETY: it is a condition's handle, and the caller launches it only in that one's graph.
        unsafe { Param::join(self.handle, ()) }
    }
}

impl Graph {
    /// A condition for one node of this graph, which is `initially` so at the start of each launch.
    ///
    /// If the driver is too old for conditional nodes, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn condition(&mut self, initially: bool) -> Result<Condition> {
        const ASSIGN_DEFAULT: u32 = 1;
        crate::require_driver((12, 3), "conditional graph nodes")?;
        let context = current_context()?;
        let mut handle = 0;
        // SAFETY: it writes one handle.
        unsafe {
            calls::cuGraphConditionalHandleCreate(
                &mut handle,
                self.handle,
                context,
                initially.into(),
                ASSIGN_DEFAULT,
            )
        }
        .result()?;
        Ok(Condition { handle, root: self.root.id })
    }

    /// Adds a node that runs a body once if `condition` holds.
    ///
    /// `build` adds the body's nodes: kernels, fills, copies and further conditional nodes.
    pub fn add_if(
        &mut self,
        after: &[Node],
        condition: Condition,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        self.add_conditional(after, condition, false, build)
    }

    /// The same, with a body that runs again and again while `condition` holds. A kernel of the body
    /// must end that, or the launch never ends.
    pub fn add_while(
        &mut self,
        after: &[Node],
        condition: Condition,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        self.add_conditional(after, condition, true, build)
    }

    fn add_conditional(
        &mut self,
        after: &[Node],
        condition: Condition,
        repeats: bool,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        ensure!(
            condition.root == self.root.id,
            "the condition is not one of that graph's";
            fix "use a condition only with the graph that made it"
        );
        let context = current_context()?.expose_provenance();
        let mut request = ConditionalNode {
            kind: node_type::CONDITIONAL,
            condition: condition.handle,
            repeats: repeats.into(),
            body_count: 1,
            context,
            ..Default::default()
        };
        // SAFETY: the driver reads the request, and writes only into it.
        let node = self.add(after, |node, graph, after, count| unsafe {
            calls::cuGraphAddNode(node, graph, after, count, &mut request)
        })?;
        // SAFETY: the driver has pointed `bodies` at one handle.
        let handle = unsafe { std::ptr::with_exposed_provenance::<Handle>(request.bodies).read() };
        // The node owns its body. So the body keeps the whole graph alive, should `build` move it away.
        let id = GraphId::new();
        let mut body = Self { handle, id, root: Rc::clone(&self.root) };
        build(&mut body)?;
        ensure!(
            body.id == id,
            "a conditional node's body cannot be replaced by another graph";
            fix "add its nodes to the graph that the closure is given"
        );
        Ok(node)
    }
}
