//! Solves a sparse system `A x = b` in one call of cuSOLVER, on the host and on the GPU.
//!
//! The factors of a sparse matrix have entries where it has none, which is called *fill-in*. How many
//! depends on the order of the unknowns, so a good order can save most of the work. Run it with and
//! without `-P=symamd`, and compare the times.

use std::process::ExitCode;
use std::time::Instant;

use cuda_libraries::cusolver::{Method, Reordering, SparseSolver};
use cuda_libraries::cusparse::DeviceCsr;
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use matrix_trial::{MatrixFlags, Needs, Renumbering};

#[derive(clap::Args)]
struct Args {
    /// The factorisation
    #[arg(short = 'R', long, value_enum, ignore_case = true, default_value_t = MethodName::Chol)]
    method: MethodName,

    /// How to reorder the unknowns first [default: not at all]
    #[arg(short = 'P', long, value_enum, ignore_case = true)]
    reorder: Option<OrderName>,

    #[command(flatten)]
    matrix: MatrixFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// Cholesky, for a symmetric positive definite matrix
    Chol,
    /// LU, which cuSOLVER has only on the host
    Lu,
    /// QR
    Qr,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OrderName {
    /// Reverse Cuthill-McKee
    Symrcm,
    /// Approximate minimum degree
    Symamd,
    /// Nested dissection
    Metis,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let (method, needs) = match args.method {
        MethodName::Chol => (Method::Cholesky, Needs::Symmetry),
        MethodName::Lu => (Method::Lu, Needs::Nothing),
        MethodName::Qr => (Method::Qr, Needs::Nothing),
    };
    let system = args.matrix.system(gpu, 100, needs)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let solver = SparseSolver::new(gpu, &stream)?;
    report.show(&system);

    // Rows and columns move alike, which keeps a symmetric matrix symmetric.
    let order = match args.reorder {
        None => (0..system.b.len()).collect(),
        Some(OrderName::Symrcm) => solver.order(Reordering::ReverseCuthillMcKee, &system.matrix)?,
        Some(OrderName::Symamd) => solver.order(Reordering::MinimumDegree, &system.matrix)?,
        Some(OrderName::Metis) => solver.order(Reordering::NestedDissection, &system.matrix)?,
    };
    let renumbering = Renumbering::new(order)?;
    let a = renumbering.matrix(&system.matrix)?;
    let b = renumbering.apply(&system.b);
    let tolerance = system.pivot_tolerance();

    // The checks are of the original system, so each solution goes back into its order.
    let start = Instant::now();
    let x = solver.solve_on_host(method, &a, &b, tolerance)?;
    report.time("on the host", start.elapsed());
    system.check_direct(report, "on the host", &renumbering.undo(&x))?;

    if method == Method::Lu {
        report.show("cuSOLVER has no sparse LU for the GPU. `cu_solver_rf` refactors there.");
        return Ok(());
    }
    let device_a = DeviceCsr::upload(&a)?;
    let device_b = DeviceBuffer::from_slice(&b)?;
    let mut device_x = simt_host::poisoned::<f64>(b.len())?;
    let start = Instant::now();
    solver.solve(method, &device_a, &device_b, &mut device_x, tolerance)?;
    report.time("on the GPU", start.elapsed());
    system.check_direct(report, "on the GPU", &renumbering.undo(&device_x.as_host_vec()?))
}
