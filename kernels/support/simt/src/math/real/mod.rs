//! The algorithms. This module is compiled twice, with `Real` as `f32` and as `f64`.
//!
//! Most functions reduce their argument to a short interval, evaluate a polynomial there, and undo
//! the reduction. All use only IEEE operations, so every device gets the same bits.

mod bits;
mod erf;
mod exp;
mod hyperbolic;
mod inverse_trig;
mod log;
mod pow;
mod roots;
mod rounding;
mod trig;
mod wide;

pub(crate) use erf::*;
pub(crate) use exp::*;
pub(crate) use hyperbolic::*;
pub(crate) use inverse_trig::*;
pub(crate) use log::*;
pub(crate) use pow::*;
pub(crate) use roots::*;
pub(crate) use rounding::*;
pub(crate) use trig::*;
pub(crate) use wide::Wide;

use super::{Bits, Real, constants};
use crate::math::fma;

const IS_SINGLE: bool = size_of::<Real>() == 4;

/// Horner's rule. The constant term comes first.
#[inline(always)]
fn polynomial<const N: usize>(x: Real, coefficients: [Real; N]) -> Real {
    let mut sum = coefficients[N - 1];
    for index in (0..N - 1).rev() {
        sum = fma(sum, x, coefficients[index]);
    }
    sum
}

/// `x + x^3 P(x^2)`.
#[inline(always)]
fn odd_polynomial<const N: usize>(x: Real, coefficients: [Real; N]) -> Real {
    let square = x * x;
    // Adding zero makes a zero cube positive. With a negative `P`, -0 then gives -0.
    let cube = fma(square, x, 0.0);
    fma(cube, polynomial(square, coefficients), x)
}
