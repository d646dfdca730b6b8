//! A device link: two modules that were compiled apart become one, while the program runs.

use anyhow::Context;
use cust::prelude::*;
// The CPU device runs the kernel as host code, so there the host's linker needs the export.
use exports as _;
use harness::{Gpu, LaunchConfig, Report, Result};
use simt_host::{GpuCode, Linker};

static MODULES: [(&str, &GpuCode); 2] =
    [("caller", simt_host::embed!("caller")), ("exports", simt_host::embed!("exports"))];

/// Gives the least common multiple of each pair, from a kernel that calls into another module.
pub(crate) fn link_and_run(
    gpu: &Gpu,
    pairs: &DeviceBuffer<[u32; 2]>,
    report: &mut Report,
) -> Result<Vec<u32>> {
    let module;
    let kernel = if gpu.is_cpu() {
        report.show("The CPU device runs no PTX. Here the host's linker has resolved the call.");
        gpu.kernel(caller::call_library)?
    } else {
        let refusal = link(gpu, &MODULES[..1]).err();
        report.check_eq("the caller alone does not link", refusal.is_some(), true);
        module = link(gpu, &MODULES)?;
        gpu.kernel_in(&module, caller::call_library)?
    };

    let mut results = harness::poisoned(pairs.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(LaunchConfig::covering(pairs.len(), 256), &stream, (pairs, &mut results))?;
    Ok(results.as_host_vec()?)
}

/// The driver compiles each module as relocatable device code, and then resolves the calls between them.
fn link(gpu: &Gpu, modules: &[(&str, &GpuCode)]) -> Result<Module> {
    let mut linker = Linker::new(None)?;
    for (name, code) in modules {
        linker.add_ptx(name, code.ptx(gpu.sm()).context("the binary has no PTX")?)?;
    }
    Ok(Module::from_cubin(linker.finish()?.cubin, &[])?)
}
