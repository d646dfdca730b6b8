//! A library that ships kernels. Its callers need no build script.

use cust::prelude::*;
use simt_host::{Gpu, GpuCode, LaunchConfig, Result};

/// The GPU code of `host_tests_kernels`.
pub static CODE: &GpuCode = simt_host::embed!("host_tests");

/// The GPU code of `namesake`.
pub static NAMESAKE_CODE: &GpuCode = simt_host::embed!("namesake");

/// Replaces each value by `(value + addend) * factor`, with an `apply` kernel from each crate.
pub fn add_and_multiply(
    gpu: &Gpu,
    values: &mut DeviceSlice<u32>,
    addend: u32,
    factor: u32,
    stream: &Stream,
) -> Result<()> {
    let adding = gpu.module(CODE)?;
    let multiplying = gpu.module(NAMESAKE_CODE)?;
    adding.set_constant(kernels::OPERAND, &[addend])?;
    multiplying.set_constant(namesake::OPERAND, &[factor])?;

    let add = adding.kernel(kernels::apply)?;
    let multiply = multiplying.kernel(namesake::apply)?;
    let config = LaunchConfig::covering(values.len(), 256);
    simt_host::scope(|scope| {
        let values = scope.lend(values);
        scope.launch(&add, config, stream, (values,))?;
        scope.launch(&multiply, config, stream, (values,))
    })
}
