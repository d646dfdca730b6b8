//! Solves a series of sparse systems whose values change while their pattern stays.
//!
//! A circuit simulator or Newton's method makes such a series. Choosing an LU factorisation's pivots
//! is serial work, so the host does it, once. With the pivots and the factors' pattern fixed, the GPU
//! can *refactor* each later matrix. In the output, compare the host's time with the GPU's.

use std::process::ExitCode;
use std::time::Instant;

use cuda_libraries::cusolver::{Refactoriser, Reordering, SparseSolver};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit};
use matrix_trial::{MatrixFlags, Needs, Renumbering};

const LATER_MATRICES: u64 = 3;

#[derive(clap::Args)]
struct Args {
    /// How to reorder the unknowns, so that the factors have fewer entries
    #[arg(short = 'P', long, value_enum, ignore_case = true, default_value_t = Order::Symrcm)]
    reorder: Order,

    #[command(flatten)]
    matrix: MatrixFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// Into a narrow band, by reverse Cuthill-McKee
    Symrcm,
    /// By approximate minimum degree
    Symamd,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let first = args.matrix.system(gpu, 100, Needs::Nothing)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let solver = SparseSolver::new(gpu, &stream)?;
    report.show(&first);

    // 1. On the host, reorder the first matrix and factor it.
    let reordering = match args.reorder {
        Order::Symrcm => Reordering::ReverseCuthillMcKee,
        Order::Symamd => Reordering::MinimumDegree,
    };
    let renumbering = Renumbering::new(solver.order(reordering, &first.matrix)?)?;
    let reordered = renumbering.matrix(&first.matrix)?;
    let start = Instant::now();
    let lu = solver.lu_on_host(&reordered, first.pivot_tolerance())?;
    report.time("first factorisation, on the host", start.elapsed());
    report.measure("entries of L and U", lu.entries() as f64, Unit::Count);

    // 2. Hand the factors and their pivots to the GPU.
    let mut refactoriser = Refactoriser::new(gpu, lu)?;

    // 3. For each later matrix, only its values go up. They all differ, so stale factors would fail.
    for number in 1..=LATER_MATRICES {
        let system = first.with_other_values(number);
        let values = DeviceBuffer::from_slice(renumbering.matrix(&system.matrix)?.values())?;
        let mut x = DeviceBuffer::from_slice(&renumbering.apply(&system.b))?;

        let start = Instant::now();
        refactoriser.refactor(&values)?;
        refactoriser.solve(&mut x)?;
        report.time(format!("matrix {number}, refactored and solved"), start.elapsed());
        system.check_direct(
            report,
            &format!("matrix {number}"),
            &renumbering.undo(&x.as_host_vec()?),
        )?;
    }
    Ok(())
}
