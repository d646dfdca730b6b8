//! Multiplies two matrices, and shows what shared memory and registers are for.
//!
//! All three kernels do the same multiplications. In the output, see how much faster those go when
//! their operands come from nearer by.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, Unit, count};
use kernels::{LARGE_TILE, LARGE_TILE_THREADS, Shape, TILE};
use rand::RngExt;
use rayon::prelude::*;

/// A sum of this many products of the inputs below is still exact in an `f32`.
const MOST: u32 = 1 << 18;

#[derive(clap::Args)]
struct Args {
    /// A's height [default: 2048, or 256 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST))]
    h_a: Option<u32>,

    /// A's width [default: B's height, or 512, or 128 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST))]
    w_a: Option<u32>,

    /// B's height, which must be A's width
    #[arg(long, value_parser = count(1..=MOST))]
    h_b: Option<u32>,

    /// B's width [default: 2048, or 256 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST))]
    w_b: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let [rows, columns] =
        [args.h_a, args.w_b].map(|side| side.unwrap_or(gpu.default_size(2048, 256)));
    let depth = args.w_a.or(args.h_b).unwrap_or(gpu.default_size(512, 128));
    anyhow::ensure!(
        args.h_b.is_none_or(|height| height == depth),
        "B's height is not A's width\n  fix: give --h-b {depth}, or leave it out"
    );
    let [m, k, n] = [rows, depth, columns].map(|side| side as usize);
    gpu.require_memory("--h-a", m, (k + n + (k * n).div_ceil(m)) * size_of::<f32>())?;

    // Small whole numbers, none of them zero: every sum is exact in any order, and a dropped term shows.
    let mut rng = harness::rng(1);
    let mut matrix = |len| {
        (0..len)
            .map(|_| rng.random_range(1..=7) * [1, -1][rng.random_range(0..2)])
            .collect::<Vec<i8>>()
    };
    let (a, b) = (matrix(m * k), matrix(k * n));
    let expected = reference(&a, &b, k, n);
    let upload = |matrix: Vec<i8>| {
        DeviceBuffer::from_slice(&matrix.into_iter().map(f32::from).collect::<Vec<_>>())
    };
    let (a, b, shape) = (upload(a)?, upload(b)?, Shape { rows, depth, columns });

    let grid = |tile: u32| (columns.div_ceil(tile), rows.div_ceil(tile));
    let tiles = LaunchConfig::new(grid(TILE), (TILE, TILE));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    for (name, kernel, config) in [
        ("from global memory", gpu.kernel(kernels::direct)?, tiles),
        ("from shared memory", gpu.kernel(kernels::tiled)?, tiles),
        (
            "from registers",
            gpu.kernel(kernels::in_registers)?,
            LaunchConfig::new(grid(LARGE_TILE), LARGE_TILE_THREADS),
        ),
    ] {
        let (mut c, mut timer) = (harness::poisoned(m * n)?, Timer::new(&stream));
        for _ in 0..gpu.default_size(11, 1) {
            // SAFETY: the buffers live until `median` has waited for the stream, and only `c` is written.
            timer.time(|| unsafe { kernel.launch(config, &stream, (&a, &b, shape, &mut c)) })?;
        }
        let time = timer.median()?;
        report.check_each(name, &c.as_host_vec()?, |i| expected[i] as f32);
        report.time(name, time);
        report.measure(
            format!("{name}, rate"),
            2.0 * (m * k * n) as f64 / time.as_nanos() as f64,
            Unit::Gigaflops,
        );
    }
    Ok(())
}

/// In integers, and by rows: each row of C is a weighted sum of the rows of B.
fn reference(a: &[i8], b: &[i8], depth: usize, columns: usize) -> Vec<i32> {
    let mut c = vec![0; a.len() / depth * columns];
    c.par_chunks_mut(columns).zip(a.par_chunks(depth)).for_each(|(sums, weights)| {
        for (&weight, row) in weights.iter().zip(b.chunks(columns)) {
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, &value)| *sum += i32::from(weight) * i32::from(value));
        }
    });
    c
}
