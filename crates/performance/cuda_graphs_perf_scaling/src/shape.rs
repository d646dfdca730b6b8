//! The graphs: parallel chains of kernels, which may all start from one root.

use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::Result;
use simt_host::graph::Graph;

/// Its nodes are numbered chain by chain. The root, if there is one, comes last.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// Nodes in a chain.
    pub(crate) length: usize,
    /// Chains.
    pub(crate) width: usize,
    pub(crate) has_root: bool,
}

impl Shape {
    pub(crate) fn nodes(self) -> usize {
        self.width * self.length + usize::from(self.has_root)
    }

    /// The node that `node` should depend on.
    pub(crate) fn predecessor(self, node: usize) -> Option<usize> {
        let root = self.width * self.length;
        if node.is_multiple_of(self.length) {
            (self.has_root && node != root).then_some(root)
        } else {
            Some(node - 1)
        }
    }

    /// Captures the graph from one stream for each chain. `launch` queues the node of a number.
    pub(crate) fn capture(
        self,
        streams: &[Stream],
        mut launch: impl FnMut(usize, &Stream) -> Result<()>,
    ) -> Result<Graph> {
        let origin = &streams[0];
        Ok(Graph::capture(origin, |_| {
            if self.has_root {
                launch(self.width * self.length, origin)?;
            }
            // A stream joins the capture by waiting for the origin, which must wait for it in the end.
            for branch in &streams[1..] {
                order(origin, branch)?;
            }
            for (chain, stream) in streams.iter().enumerate() {
                for step in 0..self.length {
                    launch(chain * self.length + step, stream)?;
                }
            }
            for branch in &streams[1..] {
                order(branch, origin)?;
            }
            Ok(())
        })?)
    }
}

/// Makes the later work of `then` wait for what `first` has now.
fn order(first: &Stream, then: &Stream) -> Result<()> {
    let event = Event::new(EventFlags::DISABLE_TIMING)?;
    event.record(first)?;
    Ok(then.wait_event(event, StreamWaitEventFlags::DEFAULT)?)
}
