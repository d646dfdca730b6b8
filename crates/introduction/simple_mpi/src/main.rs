//! With MPI, a program is many processes, its *ranks*, which may be on many machines. Each uses one GPU.
//!
//! The root scatters random numbers, each rank takes their square roots on its GPU, and the sums are
//! reduced to a mean. In the output, see which GPU each rank had, and that the mean is near 2/3.

mod launcher;
mod mpi;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use mpi::World;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Numbers for each rank [default: 2,560,000, or 10,000 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,
}

fn main() -> ExitCode {
    launcher::leave_the_report_to_the_root();
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let world = World::join()?;
    let n = args.n.unwrap_or(gpu.default_size(2_560_000, 10_000));

    // 1. The ranks on one machine take its GPUs in turn.
    let gpus = gpu.all()?;
    let gpu = &gpus[launcher::rank_on_this_machine().unwrap_or(world.rank) % gpus.len()];
    gpu.make_current()?;
    // Each rank has its values and their roots, and the root of all has everyone's values too.
    let buffers = if world.is_root() { 2 + world.size } else { 2 };
    gpu.require_memory("--n", n, buffers * size_of::<f32>())?;

    // 2. The root makes all the numbers, and sends each rank its share.
    let mut rng = harness::rng(1);
    let len = if world.is_root() { n * world.size } else { 0 };
    let all_values: Vec<f32> = (0..len).map(|_| rng.random()).collect();
    let values = world.scatter(&all_values, n)?;

    // 3. MPI has put them in the host's memory. Only a CUDA-aware MPI can be given a device's.
    let input = DeviceBuffer::from_slice(&values)?;
    let mut output = harness::poisoned(n)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let kernel = gpu.kernel(kernels::square_roots)?;
    kernel.run(LaunchConfig::covering(n, 256), &stream, (&input, &mut output))?;
    let roots = output.as_host_vec()?;

    // 4. Every rank takes part in each of these collective calls, and the root gets the results.
    let sum: f64 = roots.iter().copied().map(f64::from).sum();
    let wrong =
        roots.iter().zip(&values).filter(|&(&root, &value)| root != exact_root(value)).count();
    let total = world.reduce_sum(sum)?;
    let outcomes = world.gather([f64::from(gpu.device().as_raw()), sum, wrong as f64])?;
    let is_root = world.is_root();
    world.leave()?;

    report.check_each("this rank's roots", &roots, |i| exact_root(values[i]));
    if is_root {
        judge(&all_values, total, &outcomes, report);
    }
    Ok(())
}

/// Holds what the ranks have sent against the root's own input, which shows a share that went astray too.
fn judge(all_values: &[f32], total: f64, outcomes: &[[f64; 3]], report: &mut Report) {
    let n = all_values.len() / outcomes.len();
    let sum_of =
        |values: &[f32]| values.iter().map(|&value| f64::from(exact_root(value))).sum::<f64>();
    let verdict = |(&[_, sum, wrong], share): (&[f64; 3], &[f32])| {
        let is_right = wrong == 0.0 && sum == sum_of(share);
        if is_right { Ok(()) } else { Err(format!("has {wrong} wrong roots, and the sum {sum}")) }
    };
    report.check_all(
        "each rank's roots and sum",
        outcomes.iter().zip(all_values.chunks(n)).map(verdict),
    );

    // MPI adds in an order of its own, and each addition may round.
    let count = all_values.len() as f64;
    report.check_close("mean", total / count, sum_of(all_values) / count, count * f64::EPSILON);

    let rows = outcomes.iter().enumerate().map(|(rank, [device, sum, _])| {
        [rank.to_string(), device.to_string(), format!("{:.6}", sum / n as f64)]
    });
    report.table(["rank", "device", "mean"], rows);
    report.measure("ranks", outcomes.len() as f64, Unit::Count);
}

/// The nearest `f32` to the true root, which a GPU's `sqrt` must give too.
fn exact_root(value: f32) -> f32 {
    f64::from(value).sqrt() as f32
}
