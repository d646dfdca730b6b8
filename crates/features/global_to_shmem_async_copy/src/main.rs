//! From sm_80 on, `cp.async` lets a thread start a copy from global to shared memory and go on working.
//!
//! Eight kernels compute the same tiled matrix product, and differ only in how they fetch the tiles.
//! In the output, compare copies of 4 bytes with wide ones of 16, and one stage with several. Before
//! sm_80 the same source runs with loads and stores.

mod matrix;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{Shape, THREADS, TILE, multi_stage, naive, producer, single_stage};
use matrix::Matrix;
use simt_host::Timer;

/// A sum of this many products of the inputs is still exact in an `f32`.
const MOST: usize = 1 << 16;

#[derive(clap::Args)]
struct Args {
    /// A's height [default: 1024, or 48 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST))]
    h_a: Option<usize>,

    /// A's width [default: B's height, or 1024, or 96 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST))]
    w_a: Option<usize>,

    /// B's height, which must be A's width
    #[arg(long, value_parser = count(1..=MOST))]
    h_b: Option<usize>,

    /// B's width [default: 1024, or 48 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST))]
    w_b: Option<usize>,

    /// Run one kernel: 0 multi-stage wide, 1 single stage wide, 2 the same with an arrive-wait barrier,
    /// 3 producer and consumers, 4 multi-stage, 5 single stage, 6 naive, 7 naive wide [default: all]
    #[arg(long, value_parser = count(0..=7u32))]
    kernel: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let rows = args.h_a.unwrap_or(gpu.default_size(1024, 48));
    let columns = args.w_b.unwrap_or(gpu.default_size(1024, 48));
    let depth = args.w_a.or(args.h_b).unwrap_or(gpu.default_size(1024, 96));
    anyhow::ensure!(
        args.h_b.is_none_or(|height| height == depth),
        "B's height is not A's width\n  fix: give --h-b {depth}, or leave it out"
    );
    // With whole tiles no copy needs a test for the edge, and every row is aligned for wide chunks.
    let [m, k, n] = [rows, depth, columns].map(matrix::padded);
    gpu.require_memory_for([("--h-a", rows), ("--w-a", depth), ("--w-b", columns)], |sides| {
        let [m, k, n] = sides.map(matrix::padded);
        (m * k + k * n + m * n) * size_of::<f32>()
    })?;

    let a = Matrix::random(rows, depth, 1);
    let b = Matrix::random(depth, columns, 2);
    let expected = a.times(&b);
    let a = a.upload()?;
    let b = b.upload()?;
    let shape = Shape { depth: k as u32, columns: n as u32 };
    let grid = (n as u32 / TILE, m as u32 / TILE);

    // From the plainest to the most elaborate. The numbers are those of NVIDIA's sample.
    let variants = [
        (6, "naive", gpu.kernel(naive::naive)?, THREADS),
        (7, "naive, wide", gpu.kernel(naive::naive_wide)?, THREADS),
        (5, "single stage", gpu.kernel(single_stage::single_stage)?, THREADS),
        (1, "single stage, wide", gpu.kernel(single_stage::single_stage_wide)?, THREADS),
        (2, "single stage, barrier", gpu.kernel(single_stage::single_stage_barrier)?, THREADS),
        (4, "multi-stage", gpu.kernel(multi_stage::multi_stage)?, THREADS),
        (0, "multi-stage, wide", gpu.kernel(multi_stage::multi_stage_wide)?, THREADS),
        (
            3,
            "producer and consumers",
            gpu.kernel(producer::producer_and_consumers)?,
            producer::BLOCK,
        ),
    ];
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut table = Vec::new();
    for (number, name, kernel, threads) in variants {
        if args.kernel.is_some_and(|chosen| chosen != number) {
            continue;
        }
        let config = LaunchConfig::new(grid, threads);
        let mut c = harness::poisoned(m * n)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let c = scope.lend(&mut c);
            for _ in 0..gpu.default_size(21, 1) {
                timer.time(|| scope.launch(&kernel, config, &stream, (&a, &b, shape, c)))?;
            }
            Ok(())
        })?;
        let time = timer.median()?;
        report.check_each(name, &c.as_host_vec()?, |i| expected[i] as f32);

        let rate = 2.0 * (rows * depth * columns) as f64 / time.as_nanos().max(1) as f64;
        report.tabulated(|report| {
            report.time(name, time);
            report.measure(format!("{name}, rate"), rate, Unit::Gigaflops);
        });
        let milliseconds = format!("{:8.3}", time.as_secs_f64() * 1e3);
        table.push([number.to_string(), name.into(), milliseconds, format!("{rate:8.1}")]);
    }
    report.table(["--kernel", "name", "      ms", " GFLOP/s"], table);
    Ok(())
}
