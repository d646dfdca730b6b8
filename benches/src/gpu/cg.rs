//! `conjugate_gradient`'s solve against the same library calls from C++, which shows what the safe
//! wrappers cost.

use std::ffi::c_void;
use std::ptr;

use anyhow::{Result, ensure};
use conjugate_gradient::{Solver, Vectors};
use cuda_libraries::cublas::Blas;
use cuda_libraries::cusparse::{DeviceCsr, Sparse};
use cust::prelude::*;
use harness::Sample;
use harness::testing::failed_checks;
use matrix_trial::{Plate, System};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};

static CG: Baseline =
    Baseline::new(include_str!("../../baselines/cg.cu"), &["-lcublas", "-lcusparse"]);

const GOAL: f32 = 1e-5;
const MOST: usize = 1000;

type Opaque = *mut c_void;
type Prepare =
    unsafe extern "C" fn(*mut Opaque, i32, i32, u64, u64, u64, u64, u64, u64, u64, Opaque) -> i32;
type Solve = unsafe extern "C" fn(Opaque, u64, f32, i32, *mut i32) -> i32;
type Release = unsafe extern "C" fn(Opaque) -> i32;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(Sample::without_kernels("bench"), device, "the same in CUDA C++")?;
    // At the smaller size the host's calls are all of the time.
    [1 << 12, 1 << 20].into_iter().map(|n| at_size(&contest, n)).collect()
}

fn at_size(contest: &Contest, wanted: usize) -> Result<Row> {
    let Contest { gpu, stream, .. } = contest;
    // SAFETY: these are the functions' signatures in the source.
    let (prepare, solve, release): (Prepare, Solve, Release) = unsafe {
        (CG.function("prepare", gpu)?, CG.function("solve", gpu)?, CG.function("release", gpu)?)
    };
    let size = contest.fit(wanted, |n| n * System::ROW_BYTES)?;
    let n = size.actual;
    let system = System::of(Plate::rod(n))?;
    let (matrix, b) = system.in_precision::<f32>();
    let b = DeviceBuffer::from_slice(&b)?;

    let blas = &Blas::new(gpu)?;
    let sparse = &Sparse::new(gpu)?;
    let our_matrix = DeviceCsr::upload(&matrix)?;
    let solver = Solver { blas, sparse, a: &sparse.plan_spmv(&our_matrix, stream)?, stream };
    let mut ours = Vectors::new(n)?;

    let starts = DeviceBuffer::from_slice(matrix.starts())?;
    let columns = DeviceBuffer::from_slice(matrix.columns())?;
    let values = DeviceBuffer::from_slice(matrix.values())?;
    let theirs = Vectors::new(n)?;
    let [x, r, p, ap] = [&theirs.x, &theirs.r, &theirs.p, &theirs.ap].map(|vector| address(vector));
    let mut baseline = ptr::null_mut();
    // SAFETY: the matrix is valid, each vector has `n` elements, and they all outlive the baseline.
    succeeded(unsafe {
        prepare(
            &mut baseline,
            n as i32,
            values.len() as i32,
            address(&starts),
            address(&columns),
            address(&values),
            x,
            r,
            p,
            ap,
            handle(stream),
        )
    })?;

    let mut our_iterations = 0;
    let mut their_iterations = 0;
    let in_rust = || {
        let history = simt_host::scope(|scope| solver.solve(scope, &b, &mut ours, GOAL, MOST))?;
        our_iterations = history.len() - 1;
        Ok(())
    };
    let in_cpp = || {
        // SAFETY: `b` has `n` elements, and the solve has ended when it returns.
        succeeded(unsafe { solve(baseline, address(&b), GOAL, MOST as i32, &mut their_iterations) })
    };
    let row = contest.time_on_host("cg_sparse", size, in_rust, in_cpp)?;
    // SAFETY: `prepare` made it, and it is not used again.
    succeeded(unsafe { release(baseline) })?;

    ensure!(our_iterations == their_iterations as usize, "the two sides did not do the same work");
    for (whose, vectors) in [("our", ours), ("the baseline's", theirs)] {
        let x = vectors.x.as_host_vec()?;
        let failed = failed_checks(|report| {
            system.check_iterated(report, whose, &x, GOAL.into(), our_iterations)
        });
        ensure!(failed.is_empty(), "{whose} output is wrong");
    }
    Ok(row)
}
