//! Estimates pi from random points that the kernel draws itself.
//!
//! `mc_estimate_pi_p` writes every point to memory and reads it back. Here a point lives only in a
//! thread's registers, so any number of them takes no memory. CUDA C++ does this with cuRAND's *device
//! API*, and a Rust kernel with `simt::random`.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use monte_carlo::Number;
use monte_carlo_trial::pi::{Darts, Sampling};
use monte_carlo_trial::{Precision, Seeded};
use simt::random::Philox;
use simt::{Kernel, ViewMut};

type Thrower = fn() -> Kernel<(u64, usize, ViewMut<u32>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Seeded { simulation, seed }: Seeded, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let darts = Darts::new(simulation, gpu, Sampling::Random);
    match simulation.precision {
        Precision::Single => estimate::<f32>(gpu, kernels::throw_darts::<f32>, seed, darts, report),
        Precision::Double => estimate::<f64>(gpu, kernels::throw_darts::<f64>, seed, darts, report),
    }
}

fn estimate<T: Number>(
    gpu: &Gpu,
    thrower: Thrower,
    seed: u64,
    darts: Darts,
    report: &mut Report,
) -> Result<()> {
    let mut hits = harness::poisoned(darts.blocks())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.kernel(thrower)?.run(darts.config(), &stream, (seed, darts.count, &mut hits))?;

    // Philox gives the host the same numbers, so the check can count the very same points.
    let replayed = (0..).map(|point| {
        let mut random = Philox::new(seed, point);
        std::array::from_fn(|_| T::uniform(&mut random).into())
    });
    darts.check::<T>(report, &hits.as_host_vec()?, replayed);
    Ok(())
}
