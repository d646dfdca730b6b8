//! A graph that is ready to launch.

use std::ptr;

use cuda_loader::calls::{self, Handle};
use cust::stream::Stream;
use simt::{LaunchConfig, Params};

use super::{Closure, Graph, Node};
use crate::backend::Home;
use crate::error::{Context, Result};
use crate::{Args, Function};

/// A graph that the driver has checked and prepared. That is slow, and what makes each launch cheap.
///
/// Later changes to its [`Graph`] do not reach it. Its own changes apply from the next launch on.
pub struct Executable {
    handle: Handle,
    home: Home,
    closures: Vec<Closure>,
}

impl Graph {
    /// Prepares the graph for launching. One that allocates or has conditions has one executable at a time.
    pub fn instantiate(&self) -> Result<Executable> {
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuGraphInstantiateWithFlags(&mut handle, self.handle, 0) }.result()?;
        Ok(Executable { handle, home: self.root.home, closures: self.closures() })
    }
}

impl Executable {
    /// Queues the whole graph in `stream` and returns at once.
    ///
    /// # Safety
    ///
    /// Every node keeps the contract of the call that it stands for: its buffers, on the device and on
    /// the host, outlive this launch, the host leaves them alone meanwhile, and nothing writes a
    /// read-only one while its kernel runs. The modules and textures of its kernels are still there.
    pub unsafe fn launch(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the caller's promise.
        Ok(unsafe { calls::cuGraphLaunch(self.handle, stream.as_inner().cast()) }.result()?)
    }

    /// Queues in `stream` the setup that the first launch would otherwise do. Nothing runs.
    pub fn upload(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the executable and the stream are alive, and no node's memory is touched.
        Ok(unsafe { calls::cuGraphUpload(self.handle, stream.as_inner().cast()) }.result()?)
    }

    /// Gives one kernel node of `graph` other arguments or another shape.
    pub fn set_kernel<P: Params>(
        &mut self,
        graph: &Graph,
        node: Node,
        kernel: &Function<'_, P>,
        config: LaunchConfig,
        arguments: impl Args<P>,
    ) -> Result<()> {
        let node = graph.own(node)?;
        // SAFETY: here they are only bytes. The graph's launch vouches for them.
        let parameters = unsafe { arguments.into_params() };
        kernel.describe(config, &parameters, |launch| {
            // SAFETY: the node is alive, and the driver copies the kernel's parameters before it returns.
            Ok(unsafe { calls::cuGraphExecKernelNodeSetParams(self.handle, node, launch) }
                .result()?)
        })
    }

    /// Takes all parameters from `newer`, which has the same nodes and dependencies. That is much
    /// cheaper than instantiating it.
    pub fn update(&mut self, newer: &Graph) -> Result<()> {
        let mut culprit = ptr::null_mut();
        let mut reason = 0;
        // The old ones stay too, for launches that are queued already.
        self.closures.extend(newer.closures());
        // SAFETY: it writes one handle and one integer.
        unsafe { calls::cuGraphExecUpdate(self.handle, newer.handle, &mut culprit, &mut reason) }
            .result()
            .context("updating a graph; one of another shape has to be instantiated")
    }
}

impl Drop for Executable {
    fn drop(&mut self) {
        // SAFETY: the driver lets queued launches finish, and none is left that calls a closure.
        let destroy = || unsafe { calls::cuGraphExecDestroy(self.handle) };
        if self.closures.is_empty() {
            let _ = self.home.backend.enter(destroy);
        } else {
            self.home.release_when_idle(destroy);
        }
    }
}
