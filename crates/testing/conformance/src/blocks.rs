//! Indices, barriers, the grid sync and arithmetic.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::blocks;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let mut out = poisoned(24 * 105)?;
    suite.launch(blocks::indices, LaunchConfig::new((2, 3, 4), (7, 5, 3)), (&mut out,))?;
    suite.expect("indices in three dimensions", &out, |i| {
        let (b, t) = (i as u32 / 105, i as u32 % 105);
        [[t % 7, t / 7 % 5, t / 35], [b % 2, b / 2 % 3, b / 6], [7, 5, 3], [2, 3, 4], [t % 32; 3]]
    })?;

    for (threads, stay) in [(1024, 1024), (45, 45), (128, 64), (96, 41)] {
        let mut out = poisoned(3 * stay as usize)?;
        suite.launch(blocks::ring, LaunchConfig::new(3, threads), (stay, 5u32, &mut out))?;
        let name = format!("sync_threads among {stay} of {threads} threads");
        suite.expect(&name, &out, |i| i as u32 / stay * threads + (i as u32 + 5) % stay)?;
    }

    let mut out = poisoned(400)?;
    suite.launch(blocks::count, LaunchConfig::new(4, 100), (&mut out,))?;
    suite.expect("sync_threads_count", &out, |i| [34, 33, 33, 34][i / 100])?;

    let ring = suite.gpu.kernel(blocks::grid_ring)?;
    for (name, blocks) in [
        ("grid sync of one block", 1),
        ("grid sync of a full device", ring.resident_blocks(96, 0)?),
    ] {
        let threads = blocks as usize * 96;
        let mut out = poisoned(threads)?;
        ring.run_cooperative(LaunchConfig::new(blocks, 96), &suite.stream, (4u32, &mut out))?;
        suite.expect(name, &out, |i| ((i + 4 * 97) % threads) as u32)?;
    }

    // The sum cancels the product, so what is left is the rounding that a fused operation keeps.
    let input: Vec<_> =
        (1..=64).map(|i| f64::from(i) / 7.0).map(|a| [a, a + 0.1, -a * (a + 0.1)]).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(
        blocks::arithmetic,
        LaunchConfig::new(1, 64),
        (&DeviceBuffer::from_slice(&input)?, &mut out),
    )?;
    suite.expect("fma and sqrt", &out, |i| {
        let [a, b, c] = input[i];
        let [x, y, z] = input[i].map(|value| value as f32);
        [a.mul_add(b, c), a.sqrt(), x.mul_add(y, z).into(), x.sqrt().into()]
    })
}
