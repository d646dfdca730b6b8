//! Launches.

use anyhow::Result;
use cust::stream::Stream;
use simt::{LaunchConfig, Params};
use simt_host::Args;

use crate::failure::lift;

wrapper! {
    /// It comes from [`Gpu::kernel`](crate::Gpu::kernel), and has [`run`](simt_host::Function::run) too.
    Function ['gpu, P] ['gpu, P]: simt_host::Function<'gpu, P>
}

impl<P: Params> Function<'_, P> {
    pub unsafe fn launch(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.0.launch(config, stream, arguments) }.map_err(lift)
    }

    pub unsafe fn launch_cooperative(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.0.launch_cooperative(config, stream, arguments) }.map_err(lift)
    }

    pub fn resident_blocks(&self, threads: u32, shared_bytes: u32) -> Result<u32> {
        self.0.resident_blocks(threads, shared_bytes).map_err(lift)
    }

    pub fn allow_most_shared_bytes(&self) -> Result<u32> {
        self.0.allow_most_shared_bytes().map_err(lift)
    }
}
