//! Multiplies two matrices, and shows what shared memory and registers are for.
//!
//! All three kernels do the same multiplications. In the output, see how much faster those go when
//! their operands come from shared memory or registers instead of global memory.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LastLine, LaunchConfig, Report, Result, Unit, count};
use kernels::{LARGE_TILE, LARGE_TILE_THREADS, Shape, TILE};
use rand::{Rng, RngExt};
use rayon::prelude::*;
use simt_host::Timer;

/// A sum of this many products of the inputs below is still exact in an `f32`.
const MOST: u32 = 1 << 18;

/// The step that has the algorithm of NVIDIA's sample, so that a script's thresholds suit it.
const TILED: &str = "from shared memory";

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
    harness::sample!().with_last_line(LastLine::Result).run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let rows = args.h_a.unwrap_or(gpu.default_size(2048, 256));
    let columns = args.w_b.unwrap_or(gpu.default_size(2048, 256));
    let depth = args.w_a.or(args.h_b).unwrap_or(gpu.default_size(512, 128));
    anyhow::ensure!(
        args.h_b.is_none_or(|height| height == depth),
        "B's height is not A's width\n  fix: give --h-b {depth}, or leave it out"
    );
    let shape = Shape { rows, depth, columns };
    // A is m × k, B is k × n, and their product C is m × n.
    let m = rows as usize;
    let k = depth as usize;
    let n = columns as usize;
    let sides = [("--h-a", m), ("--w-a", k), ("--w-b", n)];
    gpu.require_memory_for(sides, |[m, k, n]| (m * k + k * n + m * n) * size_of::<f32>())?;

    let mut rng = harness::rng(1);
    let a = random_matrix(&mut rng, m * k);
    let b = random_matrix(&mut rng, k * n);
    let expected = reference(&a, &b, k, n);
    let a = upload(&a)?;
    let b = upload(&b)?;

    // Each block computes one square tile of C.
    let grid = |tile: u32| (columns.div_ceil(tile), rows.div_ceil(tile));
    let small_tiles = LaunchConfig::new(grid(TILE), (TILE, TILE));
    let large_tiles = LaunchConfig::new(grid(LARGE_TILE), LARGE_TILE_THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    for (name, kernel, config) in [
        ("from global memory", gpu.kernel(kernels::direct)?, small_tiles),
        (TILED, gpu.kernel(kernels::tiled)?, small_tiles),
        ("from registers", gpu.kernel(kernels::in_registers)?, large_tiles),
    ] {
        let mut c = harness::poisoned::<f32>(m * n)?;
        let mut timer = Timer::new(&stream);
        // A scope queues the launches back to back, and waits at its end. All of them write `c`, so
        // it is lent to the scope.
        simt_host::scope(|scope| {
            let c = scope.lend(&mut c);
            for _ in 0..gpu.default_size(11, 1) {
                timer.time(|| scope.launch(&kernel, config, &stream, (&a, &b, shape, c)))?;
            }
            Ok(())
        })?;
        let time = timer.median()?;
        report.check_each(name, &c.as_host_vec()?, |i| expected[i] as f32);
        report.time(name, time);
        // Each term of each sum is a multiplication and an addition.
        let operations = 2.0 * (m * k * n) as f64;
        report.measure(
            format!("{name}, rate"),
            operations / time.as_nanos() as f64,
            Unit::Gigaflops,
        );
        if name == TILED {
            report.for_scripts(performance_line(operations, time));
        }
    }
    Ok(())
}

/// The line that scripts look for in the output of `matrixMul`.
fn performance_line(operations: f64, time: Duration) -> String {
    let gigaflops = operations / time.as_nanos() as f64;
    let milliseconds = time.as_secs_f64() * 1e3;
    let threads = TILE * TILE;
    format!(
        "Performance= {gigaflops:.2} GFlop/s, Time= {milliseconds:.3} msec, \
         Size= {operations:.0} Ops, WorkgroupSize= {threads} threads/block"
    )
}

/// Small whole numbers, none of them zero: every sum is exact in any order, and a dropped term shows.
fn random_matrix(rng: &mut impl Rng, len: usize) -> Vec<i8> {
    const SIGNS: [i8; 2] = [1, -1];
    (0..len).map(|_| rng.random_range(1..=7) * SIGNS[rng.random_range(0..2)]).collect()
}

/// Copies a matrix to the device, as floats.
fn upload(matrix: &[i8]) -> Result<DeviceBuffer<f32>> {
    let floats: Vec<f32> = matrix.iter().copied().map(f32::from).collect();
    Ok(DeviceBuffer::from_slice(&floats)?)
}

/// The product in integers, and by rows: each row of C is a weighted sum of the rows of B.
fn reference(a: &[i8], b: &[i8], depth: usize, columns: usize) -> Vec<i32> {
    let mut c = vec![0; a.len() / depth * columns];
    c.par_chunks_mut(columns).zip(a.par_chunks(depth)).for_each(|(sums, weights)| {
        for (&weight, row) in weights.iter().zip(b.chunks(columns)) {
            for (sum, &value) in sums.iter_mut().zip(row) {
                *sum += i32::from(weight) * i32::from(value);
            }
        }
    });
    c
}
