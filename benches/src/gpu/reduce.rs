//! The tuned kernel of `reduction_multi_block_cg` against CUB.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use cust::prelude::*;
use harness::{LaunchConfig, poisoned};
use rand::RngExt;
use reduction_multi_block_cg_kernels as kernels;

use crate::baseline;
use crate::contest::{Contest, Row};

type Cub = unsafe extern "C" fn(u64, *mut usize, u64, u64, i32, *mut c_void) -> i32;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let gpu = &harness::sample!("reduction_multi_block_cg").open_gpu(device)?;
    // SAFETY: this is the function's signature in the source.
    let cub = *unsafe {
        baseline::compile(include_str!("../../baselines/reduce.cu"), gpu)?.get::<Cub>("reduce")
    }?;
    let (kernel, stream) =
        (gpu.kernel(kernels::sum_tuned)?, &Stream::new(StreamFlags::DEFAULT, None)?);
    let contest = Contest { case: "reduce", baseline: "CUB DeviceReduce::Sum", gpu, stream };

    let measure = |n: usize| {
        let mut rng = harness::rng(1);
        let values: Vec<f32> = (0..n).map(|_| rng.random()).collect();
        let input = DeviceBuffer::from_slice(&values)?;
        let blocks = LaunchConfig::covering(n.div_ceil(kernels::BATCH), 512).grid.x;
        let config = LaunchConfig::new(blocks.min(kernel.resident_blocks(512, 0)?), 512);
        let (mut partials, mut ours, theirs) =
            (poisoned(config.grid.x as usize)?, poisoned(1)?, poisoned::<f32>(1)?);

        let (from, to, mut scratch_bytes) =
            (input.as_device_ptr().as_raw(), theirs.as_device_ptr().as_raw(), 0);
        // SAFETY: with no scratch it only writes the size.
        baseline::succeeded(unsafe {
            cub(0, &mut scratch_bytes, from, to, n as i32, stream.as_inner().cast())
        })?;
        let scratch = poisoned::<u8>(scratch_bytes)?;
        let row = contest.time(
            n,
            // SAFETY: the buffers live until `time` has waited for the stream.
            || unsafe {
                kernel.launch_cooperative(config, stream, (&input, &mut partials, &mut ours))
            },
            // SAFETY: the same, and the scratch has the size that CUB asked for.
            || {
                baseline::succeeded(unsafe {
                    cub(
                        scratch.as_device_ptr().as_raw(),
                        &mut scratch_bytes,
                        from,
                        to,
                        n as i32,
                        stream.as_inner().cast(),
                    )
                })
            },
        )?;

        let expected: f64 = values.iter().copied().map(f64::from).sum();
        for (who, sum, tolerance) in [
            ("our", ours.as_host_vec()?[0], 3e-7),
            ("CUB's", theirs.as_host_vec()?[0].into(), 1e-5),
        ] {
            ensure!(
                (sum - expected).abs() <= tolerance * expected,
                "{who} sum of {n} elements is {sum}, not {expected}"
            );
        }
        Ok(row)
    };
    [1 << 20, 1 << 25, 1 << 28].into_iter().map(measure).collect()
}
