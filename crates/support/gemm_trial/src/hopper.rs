//! What a launch of a [`gemm::hopper`] kernel needs first. `bf16_tensor_core_gemm` spells these steps out.

use cust::device::DeviceAttribute;
use cust::prelude::*;
use gemm::{Shape, hopper};
use harness::{Function, Gpu, LaunchConfig, Result};
use simt::ConstantArray;
use simt::hopper::tensor_copy::TensorMap;

use crate::{Number, Parameters};

/// Puts the tensor maps of A and B in `maps`, and gives the kernel's launch.
pub fn prepare_for_hopper<T: Number>(
    gpu: &Gpu,
    kernel: &Function<'_, Parameters<T>>,
    maps: ConstantArray<TensorMap, 2>,
    [a, b]: [&DeviceBuffer<T>; 2],
    shape: Shape,
) -> Result<LaunchConfig> {
    let map_of =
        |factor| simt_host::tensor_map::<T>(factor, shape.depth as usize, hopper::TILE_LINES);
    gpu.set_constant(maps, &[map_of(a)?, map_of(b)?])?;
    kernel.allow_most_shared_bytes()?;
    let multiprocessors = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
    Ok(hopper::config(multiprocessors as u32))
}
