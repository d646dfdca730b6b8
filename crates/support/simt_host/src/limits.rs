//! Which limit a refused launch has passed. The driver only says that there is one.

use cuda_loader::layouts::KernelNode;
use cuda_loader::{Code, calls};
use cust::device::Device;
use cust::device::DeviceAttribute::*;

use crate::Result;

const MAX_THREADS: u32 = 0;
pub(crate) const MAX_DYNAMIC_SHARED_BYTES: u32 = 8;

/// The limit with both numbers, such as "a block has 2048 threads, and this kernel takes at most 1024".
pub(crate) fn passed_by(
    launch: &KernelNode,
    device: Device,
    refusal: Code,
    resident_blocks: impl FnOnce(u32) -> Result<u32>,
) -> Result<Option<String>> {
    let count = |size: [u32; 3]| size.into_iter().map(u128::from).product::<u128>();
    let threads = count(launch.block);
    if refusal == Code::COOPERATIVE_LAUNCH_TOO_LARGE {
        let blocks = count(launch.grid);
        let most = resident_blocks(threads as u32)?;
        return Ok(Some(format!(
            "the grid has {blocks} blocks, and the device holds {most} at once"
        )));
    }
    if ![Code::INVALID_VALUE, Code::LAUNCH_OUT_OF_RESOURCES].contains(&refusal) {
        return Ok(None);
    }

    let most_threads = function_attribute(launch, MAX_THREADS)?;
    if threads > most_threads.into() {
        return Ok(Some(format!(
            "a block has {threads} threads, and this kernel takes at most {most_threads}"
        )));
    }
    let shapes = [
        ("a block", launch.block, [MaxBlockDimX, MaxBlockDimY, MaxBlockDimZ]),
        ("the grid", launch.grid, [MaxGridDimX, MaxGridDimY, MaxGridDimZ]),
    ];
    for (what, size, limits) in shapes {
        for ((axis, side), limit) in ['x', 'y', 'z'].into_iter().zip(size).zip(limits) {
            let most = device.get_attribute(limit)? as u32;
            if !(1..=most).contains(&side) {
                return Ok(Some(format!(
                    "{what} is {side} long in {axis}, and may be from 1 to {most}"
                )));
            }
        }
    }
    let asked = launch.shared_bytes;
    let most = function_attribute(launch, MAX_DYNAMIC_SHARED_BYTES)?;
    Ok((asked > most).then(|| {
        format!("a block asks for {asked} bytes of dynamic shared memory, and this kernel is allowed {most}")
    }))
}

fn function_attribute(launch: &KernelNode, attribute: u32) -> Result<u32> {
    let mut value = 0;
    // SAFETY: the function has just been launched, so it is loaded, and the call writes one integer.
    unsafe { calls::cuFuncGetAttribute(&mut value, attribute, launch.function) }.result()?;
    Ok(value as u32)
}
