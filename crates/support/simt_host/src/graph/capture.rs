//! Makes a graph of what a program queues in its streams.

use std::cell::Cell;
use std::ptr;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::HostNode;
use cust::stream::Stream;

use super::{Closure, Graph, host, require_driver};
use crate::Scope;
use crate::backend::Home;
use crate::error::{Context, Result, ensure};

/// A capture that is under way.
pub struct Capture {
    /// The stream that it began in, until it has ended.
    stream: Option<Handle>,
    home: Home,
    closures: Vec<Closure>,
}

thread_local! {
    static OPEN_CAPTURES: Cell<u32> = const { Cell::new(0) };
}

pub(crate) fn thread_is_capturing() -> bool {
    OPEN_CAPTURES.get() > 0
}

pub(crate) fn require_captured(stream: &Stream) -> Result<()> {
    let mut status = 0;
    // SAFETY: it writes one integer.
    unsafe { calls::cuStreamIsCapturing(stream.as_inner().cast(), &mut status) }.result()?;
    ensure!(
        status != 0,
        "the stream is not part of the capture"; fix "have it wait for an event of the captured stream first"
    );
    Ok(())
}

impl Graph {
    /// Calls `queue`, and makes nodes of what that queues in `stream`. None of it runs.
    ///
    /// Another stream joins by waiting for an event of `stream`, which must wait for it in turn before
    /// the end. Events become dependencies. `queue` must not wait, allocate or free, except with
    /// `uninitialized_async` and `drop_async`, so load kernels and make buffers first. Safe launches
    /// wait, so it uses [`Capture::scope`] or [`Function::launch`](crate::Function::launch).
    pub fn capture(
        stream: &Stream,
        queue: impl FnOnce(&mut Capture) -> Result<()>,
    ) -> Result<Self> {
        /// Only this thread's calls are held to the rules of a capture.
        const THREAD_LOCAL: u32 = 1;
        require_driver()?;
        let home = Home::current()?;
        let stream = stream.as_inner().cast();
        // SAFETY: it only changes the stream's state.
        unsafe { calls::cuStreamBeginCapture_v2(stream, THREAD_LOCAL) }.result()?;
        OPEN_CAPTURES.set(OPEN_CAPTURES.get() + 1);

        let mut capture = Capture { stream: Some(stream), home, closures: Vec::new() };
        let queued = queue(&mut capture);
        let graph = capture.end();
        queued.and(graph).context("capturing a graph")
    }
}

/// A panic ends the capture too, so that the stream can be waited for again.
impl Drop for Capture {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

impl Capture {
    fn end(&mut self) -> Result<Graph> {
        let Some(stream) = self.stream.take() else {
            return Err(crate::Error::new(
                crate::ErrorKind::InvalidArgument,
                "the capture has ended",
            ));
        };
        OPEN_CAPTURES.set(OPEN_CAPTURES.get() - 1);
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        let end = || unsafe { calls::cuStreamEndCapture(stream, &mut handle) }.result();
        self.home.backend.enter(end)?;
        Ok(Graph::owning(handle, self.home, std::mem::take(&mut self.closures)))
    }

    /// A [scope](crate::scope) whose launches, copies and library calls become nodes.
    ///
    /// None of them runs, so it does not wait or look for races. The graph's launch vouches for them.
    pub fn scope<'env, R>(
        &mut self,
        queue: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> Result<R>,
    ) -> Result<R> {
        crate::scope::open(true, queue)
    }

    /// Queues a call to `work` in a stream of the capture. It becomes a [host node](Graph::add_host).
    pub fn call_host(
        &mut self,
        stream: &Stream,
        work: impl Fn() + Send + Sync + 'static,
    ) -> Result<()> {
        let HostNode { function, data } = host::keep(&mut self.closures, work);
        // In a stream that is not being captured it would run at once, and could outlive the graph.
        require_captured(stream)?;
        // SAFETY: the function suits the data, which lives as long as any graph with this node.
        Ok(unsafe { calls::cuLaunchHostFunc(stream.as_inner().cast(), function, data) }.result()?)
    }
}
