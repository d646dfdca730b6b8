//! A transpose does no arithmetic, so its speed depends only on how it accesses memory.
//!
//! It moves the same bytes as a copy. In the output, see each step come nearer to a copy's speed: first
//! by coalescing the stores, then by avoiding bank conflicts, and then by keeping more loads in flight.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{BLOCK_ROWS, LARGE_TILE, TILE};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Columns [default: 8192, or 1024 on the CPU device]
    #[arg(long, value_parser = count(1..=1u32 << 20))]
    dim_x: Option<u32>,

    /// Rows [default: 8192, or 1024 on the CPU device]
    #[arg(long, value_parser = count(1..=1u32 << 20))]
    dim_y: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let width = args.dim_x.unwrap_or(gpu.default_size(8192, 1024));
    let height = args.dim_y.unwrap_or(gpu.default_size(8192, 1024));
    let columns = width as usize;
    let rows = height as usize;
    let sides = [("--dim-x", columns), ("--dim-y", rows)];
    gpu.require_memory_for(sides, |[columns, rows]| 2 * columns * rows * size_of::<f32>())?;

    // Floats in the order of their bits, so that a billion in a row all differ and none is a NaN.
    let element =
        |row: usize, column: usize| f32::from_bits(((row * columns + column) % (1 << 30)) as u32);
    let input: Vec<f32> =
        (0..rows).flat_map(|row| (0..columns).map(move |column| element(row, column))).collect();
    let input = DeviceBuffer::from_slice(&input)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut times = Vec::new();
    for (name, kernel, tile) in [
        ("direct", gpu.kernel(kernels::direct)?, TILE as u32),
        ("through shared memory", gpu.kernel(kernels::tiled)?, TILE as u32),
        ("without bank conflicts", gpu.kernel(kernels::padded)?, TILE as u32),
        ("16 loads at once", gpu.kernel(kernels::large_tiles)?, LARGE_TILE as u32),
    ] {
        let config = LaunchConfig::new(
            (height.div_ceil(tile), width.div_ceil(tile)),
            (TILE as u32, BLOCK_ROWS as u32),
        );
        let mut output = harness::poisoned(input.len())?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let arguments = (&input, width, height, scope.lend(&mut output));
            for _ in 0..gpu.default_size(11, 1) {
                timer.time(|| scope.launch(&kernel, config, &stream, arguments))?;
            }
            Ok(())
        })?;
        times.push((name, timer.median()?));
        report.check_each(name, &output.as_host_vec()?, |i| element(i % rows, i / rows));
    }
    report.steps(2 * input.len() * size_of::<f32>(), &times)
}
