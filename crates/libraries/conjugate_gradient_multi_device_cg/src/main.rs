//! Solves one linear system by conjugate gradients on several GPUs, with one launch on each.
//!
//! The vectors are in managed memory, and each GPU has the pages of its own rows. Its kernel reads a
//! neighbour's row where the two meet, and all meet at a barrier for each sum. In the output, see that
//! the number of iterations does not depend on the number of grids.

mod placement;
mod system;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use cust::device::DeviceAttribute;
use cust::memory::{LockedBuffer, UnifiedBuffer};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, Waived, count};
use kernels::{Seat, THREADS};
use system::{MARGIN, System};

/// The factor by which the residual must shrink.
const TOLERANCE: f64 = 1e-10;

#[derive(clap::Args)]
struct Args {
    /// Unknowns [default: 2^22, or 2^9 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,

    /// Grids, which are dealt out to the GPUs in turn [default: one for each GPU, of which it needs two]
    #[arg(long, value_parser = count(1..=16u32))]
    grids: Option<u32>,

    /// The most iterations to try
    #[arg(long, default_value_t = 1000, value_parser = count(1..=100_000usize))]
    iterations: usize,
}

/// One cooperative launch, and what is its alone.
struct Grid<'a> {
    gpu: &'a Gpu,
    seat: Seat,
    config: LaunchConfig,
    stream: Stream,
    scratch: DeviceBuffer<f64>,
    history: DeviceBuffer<f64>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 9));
    let gpus = gpu.all()?;
    ensure!(
        gpus.len() >= 2 || args.grids.is_some(),
        Waived::because(
            "it needs two devices, and has one; `--grids 2` puts two grids on that one"
        )
    );
    gpu.require_memory("--n", n, 7 * size_of::<f64>())?;
    let system = System::random(n);

    // 1. Give each grid its GPU and its rows.
    let count = args.grids.unwrap_or(gpus.len() as u32);
    let patience = Duration::from_secs(if gpu.is_cpu() { 600 } else { 3 });
    let mut grids = Vec::new();
    for (number, gpu) in (0..count).zip(gpus.iter().cycle()) {
        let seat = Seat { number, grids: count, patience: patience.as_nanos() as u64 };
        grids.push(Grid::new(gpu, seat, count.div_ceil(gpus.len() as u32), n, args.iterations)?);
    }

    // 2. Solve.
    let (x, time) = solve(&system, &mut grids)?;
    let history = grids[0].history()?;
    let length_of_b = length(system.b.iter().copied());
    let has_converged = history.last().is_some_and(|&last| last <= TOLERANCE * history[0]);
    if !has_converged && history.len() <= args.iterations {
        let problem = "a grid waited in vain for another";
        // CUDA does not promise that two launches on one GPU overlap, and under a profiler they do not.
        ensure!(grids.len() <= gpus.len(), Waived::because(format!("{problem} on the same GPU")));
        bail!(
            "{problem}\n  fix: stop any tool or program that keeps the GPUs from running at once"
        );
    }
    ensure!(
        has_converged,
        "the solve did not converge in {} iterations\n  fix: give a larger --iterations",
        args.iterations
    );

    // 3. The kernel only updates its residual, so the host works out the true one, and solves directly too.
    let allowed = 2.0 * TOLERANCE;
    report.check_close("true residual", length(system.residual(&x)) / length_of_b, 0.0, allowed);
    let direct = system.solve_directly();
    // No element can be further off than the residual's length over the smallest eigenvalue.
    report.check_each_close("solution", &x, |i| (direct[i], allowed * length_of_b / MARGIN));

    report.table(["grid", "device", "rows", "blocks"], grids.iter().map(|grid| grid.describe(n)));
    report.measure("iterations", (history.len() - 1) as f64, Unit::Count);
    report.time("solve", time);
    Ok(())
}

/// Gives the solution, and the time from the first launch to the end of the last.
fn solve(system: &System, grids: &mut [Grid<'_>]) -> Result<(UnifiedBuffer<f64>, Duration)> {
    let n = system.b.len();
    let diagonal = UnifiedBuffer::from_slice(&system.diagonal)?;
    let beside = UnifiedBuffer::from_slice(&system.beside)?;
    let b = UnifiedBuffer::from_slice(&system.b)?;
    let unknown = || UnifiedBuffer::new(&f64::NAN, n);
    let [mut x, mut r, mut p, mut ap] = [unknown()?, unknown()?, unknown()?, unknown()?];
    let mut mailbox = LockedBuffer::new(&0u64, grids.len() * Seat::SLOTS)?;

    // Loading a kernel can wait for the device, so all are loaded before the first one starts to wait.
    let mut kernels = Vec::new();
    for grid in grids.iter() {
        grid.gpu.make_current()?;
        kernels.push(grid.gpu.kernel(kernels::solve)?);
        for vector in [&diagonal, &beside, &b, &x, &r, &p, &ap] {
            placement::place(vector, grid.seat.rows(n), grid.gpu, &grid.stream)?;
        }
        grid.stream.synchronize()?;
    }

    let start = Instant::now();
    simt_host::scope(|scope| {
        let mailbox = scope.lend(&mut mailbox);
        let [x, r, p, ap] = [&mut x, &mut r, &mut p, &mut ap].map(|vector| scope.lend(vector));
        for (grid, kernel) in grids.iter_mut().zip(&kernels) {
            let Grid { gpu, seat, config, stream, scratch, history } = grid;
            let arguments =
                (*seat, mailbox, scratch, &diagonal, &beside, &b, x, r, p, ap, TOLERANCE, history);
            gpu.make_current()?;
            scope.launch_cooperative(kernel, *config, stream, arguments)?;
        }
        Ok(())
    })?;
    Ok((x, start.elapsed()))
}

impl<'a> Grid<'a> {
    /// `sharers` is the most grids that one GPU gets.
    fn new(gpu: &'a Gpu, seat: Seat, sharers: u32, n: usize, iterations: usize) -> Result<Self> {
        gpu.make_current()?;
        ensure!(
            gpu.device().get_attribute(DeviceAttribute::ConcurrentManagedAccess)? != 0,
            Waived::because("a device cannot use managed memory while another does")
        );
        // A block that waits at a barrier stays on its multiprocessor, so all must be resident at once.
        let room = gpu.kernel(kernels::solve)?.resident_blocks(THREADS, 0)? / sharers;
        ensure!(
            room > 0,
            "a device cannot hold {sharers} grids at once\n  fix: give fewer --grids"
        );
        let blocks = (seat.rows(n).len().div_ceil(THREADS as usize) as u32).clamp(1, room);
        Ok(Self {
            gpu,
            seat,
            config: LaunchConfig::new(blocks, THREADS),
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            scratch: harness::poisoned(Seat::SCRATCH + blocks as usize)?,
            history: DeviceBuffer::from_slice(&vec![-1.0; iterations + 1])?,
        })
    }

    /// The residual's length at the start, and after each iteration that the grid has finished.
    fn history(&self) -> Result<Vec<f64>> {
        self.gpu.make_current()?;
        let mut history = self.history.as_host_vec()?;
        history.retain(|&length| length >= 0.0 || length.is_nan());
        Ok(history)
    }

    fn describe(&self, n: usize) -> [String; 4] {
        [
            self.seat.number.to_string(),
            self.gpu.device().as_raw().to_string(),
            format!("{:?}", self.seat.rows(n)),
            self.config.grid.x.to_string(),
        ]
    }
}

fn length(vector: impl Iterator<Item = f64>) -> f64 {
    vector.map(|element| element * element).sum::<f64>().sqrt()
}
