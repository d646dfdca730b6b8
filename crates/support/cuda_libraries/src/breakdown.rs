//! A factorisation that its matrix does not allow.

use std::fmt;

use simt_host::{Error, ErrorKind};

use crate::CallError;

/// Why a matrix could not be factored. It is the cause of an error of the kind `InvalidArgument`.
///
/// `step` counts the pivots from 0. After a reordering, that is not the row of the original matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breakdown {
    /// A pivot is zero, or below the tolerance.
    Singular {
        /// Which one.
        step: usize,
    },
    /// A pivot of a Cholesky factorisation is not positive.
    NotPositiveDefinite {
        /// Which one.
        step: usize,
    },
    /// A pivot is zero in a factorisation that swaps no rows. The matrix may still have an inverse.
    NeedsPivoting,
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Singular { step } => write!(f, "the matrix is singular: pivot {step} is zero"),
            Self::NotPositiveDefinite { step } => {
                write!(f, "the matrix is not positive definite: pivot {step} is not above zero")
            }
            Self::NeedsPivoting => f.write_str("a pivot is zero, and this method swaps no rows"),
        }
    }
}

impl std::error::Error for Breakdown {}

impl From<Breakdown> for Error {
    fn from(breakdown: Breakdown) -> Self {
        Self::new(ErrorKind::InvalidArgument, breakdown).with_fix(match breakdown {
            Breakdown::Singular { .. } => "give a matrix that has an inverse",
            Breakdown::NotPositiveDefinite { .. } | Breakdown::NeedsPivoting => {
                "solve it by LU with pivoting, or by QR"
            }
        })
    }
}

/// Turns the error of a function that reports a zero pivot by its status into `breakdown`.
pub(crate) fn zero_pivot_as(breakdown: Breakdown) -> impl Fn(Error) -> Error {
    move |error| {
        let status = error.cause_as::<CallError>().and_then(|cause| cause.status_name);
        if status.is_some_and(|name| name.ends_with("ZERO_PIVOT")) {
            breakdown.into()
        } else {
            error
        }
    }
}
