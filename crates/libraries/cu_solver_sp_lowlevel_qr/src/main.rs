//! Factors a sparse matrix as `A = Q R` once, and then solves for several right-hand sides.
//!
//! The one-call solver factors anew each time. Taking its steps apart keeps the factors, so a further
//! right-hand side costs only a product with Qᵀ and a substitution with R. QR takes any matrix that
//! has an inverse. One that has none leaves a zero on R's diagonal, which the factorisation reports.

use std::process::ExitCode;
use std::time::Instant;

use cuda_libraries::cusolver::{Method, SparseSolver};
use cuda_libraries::cusparse::DeviceCsr;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit};
use matrix_trial::{MatrixFlags, Needs};

const RIGHT_HAND_SIDES: u64 = 3;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(flags: MatrixFlags, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let system = flags.system(gpu, 32, Needs::Nothing)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let solver = SparseSolver::new(gpu, &stream)?;
    let tolerance = system.pivot_tolerance();
    report.show(&system);

    // 1. The analysis finds where the factors have entries, and so how much memory they take.
    let device_a = DeviceCsr::upload(&system.matrix)?;
    let for_gpu = solver.analyse(Method::Qr, &device_a)?;
    let for_host = solver.analyse_on_host(Method::Qr, &system.matrix)?;
    report.measure("memory for Q and R", for_gpu.factor_bytes() as f64, Unit::Bytes);

    // 2. The factorisation computes them. Q is kept as the reflections that make it up.
    let start = Instant::now();
    let mut on_gpu = for_gpu.factor(tolerance)?;
    report.time("factorisation on the GPU", start.elapsed());
    let mut on_host = for_host.factor(tolerance)?;

    // 3. Each solve uses the same factors.
    for number in 1..=RIGHT_HAND_SIDES {
        let system = system.with_another_solution(number);
        let mut b = DeviceBuffer::from_slice(&system.b)?;
        let mut x = simt_host::poisoned::<f64>(b.len())?;
        let start = Instant::now();
        on_gpu.solve(&mut b, &mut x)?;
        report.time(format!("solve {number} on the GPU"), start.elapsed());

        system.check_direct(report, &format!("GPU, {number}"), &x.as_host_vec()?)?;
        system.check_direct(report, &format!("host, {number}"), &on_host.solve(&system.b)?)?;
    }
    Ok(())
}
