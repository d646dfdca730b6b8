//! Estimates pi from Sobol points, which cuRAND puts in a buffer.
//!
//! They are *quasirandom*: not independent at all, but placed so that each fills a gap that the earlier
//! ones left. Compare the error in the output with `mc_estimate_pi_p`'s, for as many points.

use std::process::ExitCode;

use cuda_libraries::Real;
use cuda_libraries::curand::{Generator, Quasi};
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use monte_carlo::Number;
use monte_carlo_trial::pi::{Darts, Sampling, check_sobol_points, stored_points};
use monte_carlo_trial::{Precision, Simulation};
use simt::{Kernel, View2d, ViewMut};

type Counter<T> = fn() -> Kernel<(View2d<T>, ViewMut<u32>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(simulation: Simulation, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let darts = Darts::new(simulation, gpu, Sampling::Sobol);
    match simulation.precision {
        Precision::Single => {
            estimate(gpu, kernels::count_hits::<f32>, Quasi::Sobol32, darts, report)
        }
        Precision::Double => {
            estimate(gpu, kernels::count_hits::<f64>, Quasi::Sobol64, darts, report)
        }
    }
}

fn estimate<T: Number + Real>(
    gpu: &Gpu,
    counter: Counter<T>,
    sequence: Quasi,
    darts: Darts,
    report: &mut Report,
) -> Result<()> {
    // There is no seed, but the generator must know the dimensions. Two halves of a sequence in one
    // dimension would not make points that cover a square.
    let generator = Generator::quasi(gpu, sequence, 2)?;

    gpu.require_memory("--sims", darts.count, 2 * size_of::<T>())?;
    let count_hits = gpu.kernel(counter)?;
    let mut coordinates = harness::poisoned::<T>(2 * darts.count)?;
    let mut hits = harness::poisoned(darts.blocks())?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let coordinates = scope.lend(&mut coordinates);
        generator.uniform::<T>(scope, coordinates, &stream)?;
        // cuRAND writes one dimension after the other.
        let points = View2d::args(coordinates, [darts.count, 2]);
        scope.launch(&count_hits, darts.config(), &stream, (points, &mut hits))
    })?;

    let coordinates = coordinates.as_host_vec()?;
    check_sobol_points(report, &coordinates);
    darts.check::<T>(report, &hits.as_host_vec()?, stored_points(&coordinates));
    Ok(())
}
