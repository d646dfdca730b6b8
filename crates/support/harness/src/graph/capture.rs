//! Makes a graph of what a program queues in its streams.

use std::ptr;

use anyhow::{Context, Result};
use cuda_loader::calls;
use cuda_loader::layouts::HostNode;
use cust::stream::Stream;

use super::{Closure, Graph, host, require_driver};

/// A capture that is under way.
pub struct Capture {
    closures: Vec<Closure>,
}

impl Graph {
    /// Calls `queue`, and makes nodes of what that queues in `stream`. None of it runs.
    ///
    /// Another stream joins by waiting for an event of `stream`, which must wait for it in turn before
    /// the end. Events become dependencies. `queue` must not wait, allocate or free, except with
    /// `uninitialized_async` and `drop_async`, so load kernels and make buffers first.
    pub fn capture(
        stream: &Stream,
        queue: impl FnOnce(&mut Capture) -> Result<()>,
    ) -> Result<Self> {
        /// Only this thread's calls are held to the rules of a capture.
        const THREAD_LOCAL: u32 = 1;
        require_driver()?;
        let (stream, mut handle) = (stream.as_inner().cast(), ptr::null_mut());
        // SAFETY: it only changes the stream's state.
        unsafe { calls::cuStreamBeginCapture_v2(stream, THREAD_LOCAL) }.result()?;
        let mut capture = Capture { closures: Vec::new() };
        let queued = queue(&mut capture);
        // SAFETY: it writes one handle.
        let ended = unsafe { calls::cuStreamEndCapture(stream, &mut handle) }.result();
        let graph = ended.map(|()| Self { handle, closures: capture.closures });
        queued.and_then(|()| Ok(graph?)).context("capturing a graph")
    }
}

impl Capture {
    /// Queues a call to `work` in a stream of the capture. It becomes a [host node](Graph::add_host).
    pub fn call_host(
        &mut self,
        stream: &Stream,
        work: impl Fn() + Send + Sync + 'static,
    ) -> Result<()> {
        let HostNode { function, data } = host::keep(&mut self.closures, work);
        // In a stream that is not being captured it would run at once, and could outlive the graph.
        let mut status = 0;
        // SAFETY: it writes one integer.
        unsafe { calls::cuStreamIsCapturing(stream.as_inner().cast(), &mut status) }.result()?;
        anyhow::ensure!(
            status != 0,
            "the stream is not part of the capture\n  fix: have it wait for an event of the captured stream first"
        );
        // SAFETY: the function suits the data, which lives as long as any graph with this node.
        Ok(unsafe { calls::cuLaunchHostFunc(stream.as_inner().cast(), function, data) }.result()?)
    }
}
