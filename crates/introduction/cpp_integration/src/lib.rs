//! Rolls billiard balls on a GPU. Its callers see slices and structs, and nothing of CUDA.

use anyhow::{Result, ensure};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig};
pub use kernels::{Ball, Table};

/// The longest side of a table. Twice this must fit in an `i32`.
pub const LONGEST_SIDE: i32 = 1 << 29;

/// Gives the balls as they are after `steps` steps.
///
/// No GPU work outlives the call: it owns the device's buffers, and waits for the kernel before it
/// frees them.
///
/// # Errors
///
/// If a side of the table is not from 1 to [`LONGEST_SIDE`], if a ball is off the table or would
/// cross it in less than a step, or if the device fails.
pub fn roll(gpu: &Gpu, table: Table, balls: &[Ball], steps: u32) -> Result<Vec<Ball>> {
    validate(table, balls)?;
    // A launch of no blocks is an error, which a caller should not have to know.
    if balls.is_empty() {
        return Ok(Vec::new());
    }

    // CUDA's current context is per thread, and the caller's may be unset or on another device.
    gpu.make_current()?;
    let before = DeviceBuffer::from_slice(balls)?;
    let mut after = harness::poisoned(balls.len())?;

    let kernel = gpu.kernel(kernels::roll)?;
    let config = LaunchConfig::covering(balls.len(), 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(config, &stream, (table, steps, &before, &mut after))?;

    Ok(after.as_host_vec()?)
}

/// Checks the kernel's preconditions on the host, where an error can say what is wrong.
fn validate(Table { size }: Table, balls: &[Ball]) -> Result<()> {
    for (axis, side) in size.into_iter().enumerate() {
        ensure!(
            (1..=LONGEST_SIDE).contains(&side),
            "the table has a side of {side} mm\n  fix: give it sides from 1 to {LONGEST_SIDE}"
        );
        for (number, ball) in balls.iter().enumerate() {
            ensure!(
                (0..=side).contains(&ball.position[axis]),
                "ball {number} is off the table\n  fix: put it between [0, 0] and {size:?}"
            );
            ensure!(
                (-side..=side).contains(&ball.velocity[axis]),
                "ball {number} would cross the table in less than a step\n  fix: keep its speed to {side} mm a step"
            );
        }
    }
    Ok(())
}
