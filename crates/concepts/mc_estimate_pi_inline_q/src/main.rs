//! Estimates pi from Sobol points that the kernel makes itself.
//!
//! Threads cannot each take a stream of their own, as with random numbers: the points are evenly spread
//! only as one sequence. So each thread *skips ahead* to its part of that sequence.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use monte_carlo::Number;
use monte_carlo_trial::pi::{Darts, Sampling, sobol_points};
use monte_carlo_trial::{Precision, Simulation};
use simt::{Kernel, View, ViewMut};

type Thrower = fn() -> Kernel<(View<[u32; 32]>, usize, ViewMut<u32>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(simulation: Simulation, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let darts = Darts::new(simulation, gpu, Sampling::Sobol);
    match simulation.precision {
        Precision::Single => estimate::<f32>(gpu, kernels::throw_darts::<f32>, darts, report),
        Precision::Double => estimate::<f64>(gpu, kernels::throw_darts::<f64>, darts, report),
    }
}

fn estimate<T: Number>(
    gpu: &Gpu,
    thrower: Thrower,
    darts: Darts,
    report: &mut Report,
) -> Result<()> {
    // 32 bits are enough for an `f64` too. The first 2^32 points have no lower bit set.
    let directions = DeviceBuffer::from_slice(&sobol_directions::first(2))?;
    let mut hits = harness::poisoned(darts.blocks())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.kernel(thrower)?.run(darts.config(), &stream, (&directions, darts.count, &mut hits))?;

    darts.check::<T>(report, &hits.as_host_vec()?, sobol_points());
    Ok(())
}
