//! A transpose does no arithmetic, so it shows in pure form what memory likes.
//!
//! It moves the same bytes as a copy. In the output, watch each step close the gap to one.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, count};
use kernels::{BLOCK_ROWS, LARGE_TILE, TILE};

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
    let [width, height] =
        [args.dim_x, args.dim_y].map(|side| side.unwrap_or(gpu.default_size(8192, 1024)));
    let (columns, rows) = (width as usize, height as usize);
    gpu.require_memory("--dim-y", rows, 2 * columns * size_of::<f32>())?;

    // Floats in the order of their bits, so that a billion in a row all differ and none is a NaN.
    let element =
        |row: usize, column: usize| f32::from_bits(((row * columns + column) % (1 << 30)) as u32);
    let input: Vec<f32> =
        (0..rows).flat_map(|row| (0..columns).map(move |column| element(row, column))).collect();
    let input = DeviceBuffer::from_slice(&input)?;

    let (stream, mut times) = (Stream::new(StreamFlags::DEFAULT, None)?, Vec::new());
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
        let (mut output, mut timer) = (harness::poisoned(input.len())?, Timer::new(&stream));
        for _ in 0..gpu.default_size(11, 1) {
            // SAFETY: both buffers live until `median` has waited for the stream, and `input` is not written.
            timer.time(|| unsafe {
                kernel.launch(config, &stream, (&input, width, height, &mut output))
            })?;
        }
        times.push((name, timer.median()?));
        report.check_each(name, &output.as_host_vec()?, |i| element(i % rows, i / rows));
    }
    report.steps(2 * input.len() * size_of::<f32>(), &times)
}
