//! cuSOLVER: direct solvers for `A x = b`, in `f64`.
//!
//! A solver has to look at its pivots, so every call here waits for its work and takes no scope. A
//! matrix that cannot be factored gives a [`Breakdown`](crate::Breakdown).
//!
//! | for | use |
//! |---|---|
//! | a dense matrix | [`DenseSolver`] |
//! | a sparse one, in one call or step by step | [`SparseSolver`] |
//! | many sparse ones with the same pattern | [`Refactoriser`] |
//!
//! NVIDIA has deprecated the sparse solvers. CUDA 13.0 still has them.

mod dense;
mod host_lu;
mod refactor;
mod sparse;
mod steps;
mod sys;

pub use dense::{DenseSolver, Pivots, Reflectors};
pub use host_lu::HostLu;
pub use refactor::Refactoriser;
use simt_host::Result;
pub use sparse::{Method, Reordering, SparseSolver};
pub use steps::{Analysis, Factors};

use crate::error::require;

/// Fails unless a vector has an element for each of a matrix's `rows`.
fn require_length(name: &str, len: usize, rows: i32) -> Result<()> {
    require!(
        len == rows as usize,
        "{name} has {len} elements, and the matrix has {rows} rows";
        fix "give it an element for each row"
    );
    Ok(())
}
