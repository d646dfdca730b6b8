//! Estimates pi from the share of random points in a square that fall in a quarter circle.
//!
//! The points come from cuRAND's *host API*: the host asks the library to fill a buffer on the device, and
//! a kernel then reads it. In the output, see the standard error. It halves with four times the points.

use std::process::ExitCode;

use cuda_libraries::Real;
use cuda_libraries::curand::{Generator, Pseudo};
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use monte_carlo::Number;
use monte_carlo_trial::pi::{Darts, Sampling, stored_points};
use monte_carlo_trial::{Precision, Seeded};
use simt::{Kernel, View, ViewMut};

type Counter<T> = fn() -> Kernel<(View<T>, ViewMut<u32>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Seeded { simulation, seed }: Seeded, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let darts = Darts::new(simulation, gpu, Sampling::Random);
    let generator = Generator::pseudo(gpu, Pseudo::Xorwow, seed)?;
    match simulation.precision {
        Precision::Single => estimate(gpu, kernels::count_hits::<f32>, &generator, darts, report),
        Precision::Double => estimate(gpu, kernels::count_hits::<f64>, &generator, darts, report),
    }
}

fn estimate<T: Number + Real>(
    gpu: &Gpu,
    counter: Counter<T>,
    generator: &Generator,
    darts: Darts,
    report: &mut Report,
) -> Result<()> {
    gpu.require_memory("--sims", darts.count, 2 * size_of::<T>())?;
    let count_hits = gpu.kernel(counter)?;
    let mut coordinates = harness::poisoned::<T>(2 * darts.count)?;
    let mut hits = harness::poisoned(darts.blocks())?;

    // The library's call and the launch go into one stream, so the kernel starts when the buffer is full.
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| {
        let coordinates = scope.lend(&mut coordinates);
        generator.uniform::<T>(scope, coordinates, &stream)?;
        scope.launch(&count_hits, darts.config(), &stream, (coordinates, &mut hits))
    })?;

    // The estimate needs only the hits. The points come back so that the check can count them again.
    darts.check::<T>(report, &hits.as_host_vec()?, stored_points(&coordinates.as_host_vec()?));
    Ok(())
}
