//! Solves Poisson's equation, ∇²u = f, on a periodic square whose rows are spread over several GPUs.
//!
//! The Laplacian ∇² only scales each wave. So a *spectral method* transforms f, divides each frequency by
//! that scale, and transforms back. cuFFT does the transforms across the GPUs, and a kernel on each divides.

mod problem;

use std::process::ExitCode;

use cuda_libraries::cufft::Direction::{Forward, Inverse};
use cuda_libraries::cufft::MultiGpuFft;
use fft_trial::{Spreading, stream_on_each};
use harness::{Gpu, LaunchConfig, Report, Result, count};
use problem::Problem;
use simt::Complex;

#[derive(clap::Args)]
struct Args {
    /// Points along each side of the square
    #[arg(long, default_value_t = 64, value_parser = count(32..=8192usize))]
    n: usize,

    #[command(flatten)]
    spreading: Spreading,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { n, spreading }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory_for([("--n", n)], |[n]| n * n * Problem::BYTES_PER_POINT)?;
    let all = gpu.all()?;
    let gpus = spreading.choose(&all, report)?;
    let devices: Vec<&simt_host::Gpu> = gpus.iter().map(|&gpu| &**gpu).collect();
    let plan = MultiGpuFft::new(&devices, &[n, n])?;

    for problem in Problem::all(n) {
        problem.check(report, &solve(&plan, &gpus, n, &problem.source)?);
    }
    Ok(())
}

fn solve(
    plan: &MultiGpuFft<f32>,
    gpus: &[&Gpu],
    n: usize,
    source: &[Complex<f32>],
) -> Result<Vec<Complex<f32>>> {
    // 1. Each GPU gets some of the rows. The transform leaves it some of the columns, so a copy among
    //    the GPUs turns the parts back into rows.
    let mut field = plan.upload(source)?;
    field.transform(Forward)?;
    let mut spectrum = field.into_natural_order()?;

    // 2. A kernel must know where its part starts, to tell which frequencies it has.
    let mut parts = spectrum.parts()?;
    let streams = stream_on_each(gpus)?;
    simt_host::scope(|scope| {
        for (i, part) in parts.iter_mut().enumerate() {
            gpus[i].make_current()?;
            let invert = gpus[i].kernel(kernels::invert_laplacian)?;
            let config = LaunchConfig::covering(part.elements.len(), 256);
            let arguments = (n as u32, part.start as u32, &mut part.elements);
            scope.launch(&invert, config, &streams[i], arguments)?;
        }
        Ok(())
    })?;

    // 3. Transform back, and gather the parts on the host.
    spectrum.transform(Inverse)?;
    Ok(spectrum.download()?)
}
