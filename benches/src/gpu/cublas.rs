//! The baseline of the tuned matrix products: the faster of cuBLAS and cuBLASLt.

use std::ffi::c_void;

use anyhow::Result;

use crate::baseline::{Baseline, handle, succeeded};
use crate::contest::{Contest, Row, Size};

static CUBLAS: Baseline =
    Baseline::new(include_str!("../../baselines/gemm.cu"), &["-lcublas", "-lcublasLt"]);

/// Times `ours` against `function`, which takes the addresses of A, B and the result.
pub(crate) fn against_cublas(
    contest: &Contest,
    (case, function, size): (&'static str, &str, Size),
    [a, b, result]: [u64; 3],
    ours: impl FnMut() -> Result<()>,
) -> Result<Row> {
    // SAFETY: every function in the source has this signature.
    let baseline: unsafe extern "C" fn(u64, u64, u64, i32, *mut c_void, i32) -> i32 =
        unsafe { CUBLAS.function(function, &contest.gpu) }?;
    let side = size.actual as i32;
    contest.time_alone(case, size, ours, ["cuBLAS", "cuBLASLt"], |library| {
        // SAFETY: each matrix has that side and the function's types, and `time_alone` waits for the stream.
        succeeded(unsafe { baseline(a, b, result, side, handle(&contest.stream), library as i32) })
    })
}
