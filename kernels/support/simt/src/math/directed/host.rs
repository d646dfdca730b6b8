//! Rust's compiler assumes that the host rounds to nearest, so its mode cannot be changed.
//!
//! Each operation therefore takes the nearest result, finds with integers on which side of that the
//! exact one lies, and steps to the next float if the direction asks for it.

use core::cmp::Ordering;

use super::{Directed, Rounding};

/// A finite number, held exactly as `significand * 2^exponent`.
#[derive(Clone, Copy)]
struct Term {
    significand: i128,
    exponent: i32,
}

impl Term {
    /// There is none for an infinity or a NaN.
    fn of(x: impl Into<f64>) -> Option<Self> {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let x: f64 = x.into();
        let bits = x.abs().to_bits();
        let biased = (bits >> FRACTION_BITS) as i32;
        let fraction = i128::from(bits % (1 << FRACTION_BITS));
        let magnitude = if biased == 0 { fraction } else { fraction + (1 << FRACTION_BITS) };
        let significand = if x < 0.0 { -magnitude } else { magnitude };
        x.is_finite().then_some(Self { significand, exponent: biased.max(1) - 1075 })
    }

    fn product(a: impl Into<f64>, b: impl Into<f64>) -> Option<Self> {
        let (a, b) = (Self::of(a)?, Self::of(b)?);
        Some(Self { significand: a.significand * b.significand, exponent: a.exponent + b.exponent })
    }
}

/// How the exact sum compares with zero.
///
/// It adds from the smallest exponent up, and of the bits that it shifts out keeps only whether any
/// was set. A shift rounds down, so those bits always stand for a positive fraction.
fn sign_of_sum<const N: usize>(mut terms: [Term; N]) -> Ordering {
    terms.sort_unstable_by_key(|term| term.exponent);
    let mut sum = 0i128;
    let mut exponent = terms[0].exponent;
    let mut has_fraction = false;
    for term in terms {
        let shift = (term.exponent - exponent).min(127);
        has_fraction |= sum >> shift << shift != sum;
        sum = (sum >> shift) + term.significand;
        exponent = term.exponent;
    }
    sum.cmp(&0).then(has_fraction.cmp(&false))
}

/// A result that was rounded to nearest.
trait Nearest: Copy + Into<f64> {
    fn above(self) -> Self;
    fn below(self) -> Self;

    /// The result in another direction. `side` says how the exact result compares with this one, and
    /// is `None` where an operand was not finite, so that nothing was rounded.
    fn redirected(self, rounding: Rounding, side: Option<Ordering>) -> Self {
        let value: f64 = self.into();
        match (rounding, side) {
            (Rounding::Up, Some(Ordering::Greater)) => self.above(),
            (Rounding::Down, Some(Ordering::Less)) => self.below(),
            (Rounding::TowardZero, Some(Ordering::Greater)) if value < 0.0 => self.above(),
            (Rounding::TowardZero, Some(Ordering::Less)) if value > 0.0 => self.below(),
            _ => self,
        }
    }
}

/// How an exact result of finite operands compares with `nearest`. `compare` gets `-nearest`, unless
/// that has overflowed.
fn side(
    nearest: impl Into<f64>,
    compare: impl FnOnce(f64) -> Option<Ordering>,
) -> Option<Ordering> {
    let nearest: f64 = nearest.into();
    if nearest.is_finite() { compare(-nearest) } else { 0.0.partial_cmp(&nearest) }
}

/// The side of `nearest` on which `a * b + c` lies.
fn side_of_fma<T: Nearest>(a: T, b: T, c: T, nearest: T) -> Option<Ordering> {
    let product = Term::product(a, b)?;
    let addend = Term::of(c)?;
    side(nearest, |negated| Some(sign_of_sum([product, addend, Term::of(negated)?])))
}

/// The side of `nearest` on which `a / b` lies, from the sign of the remainder.
fn side_of_quotient<T: Nearest>(a: T, b: T, nearest: T) -> Option<Ordering> {
    let dividend = Term::of(a)?;
    let divisor = Term::of(b).filter(|divisor| divisor.significand != 0)?;
    side(nearest, |negated| {
        let remainder = sign_of_sum([dividend, Term::product(negated, b)?]);
        Some(if divisor.significand < 0 { remainder.reverse() } else { remainder })
    })
}

/// The side of `nearest` on which the square root of `x` lies.
fn side_of_root<T: Nearest>(x: T, nearest: T) -> Option<Ordering> {
    Some(sign_of_sum([Term::of(x)?, Term::product(-nearest.into(), nearest)?]))
}

macro_rules! operations {
    ($($type:ty)*) => {$(
        impl Nearest for $type {
            fn above(self) -> Self {
                self.next_up()
            }

            fn below(self) -> Self {
                self.next_down()
            }
        }

        impl Directed for $type {
            fn directed_add(rounding: Rounding, a: Self, b: Self) -> Self {
                Self::directed_fma(rounding, a, 1.0, b)
            }

            fn directed_mul(rounding: Rounding, a: Self, b: Self) -> Self {
                (a * b).redirected(rounding, side_of_fma(a, b, 0.0, a * b))
            }

            fn directed_div(rounding: Rounding, a: Self, b: Self) -> Self {
                (a / b).redirected(rounding, side_of_quotient(a, b, a / b))
            }

            fn directed_fma(rounding: Rounding, a: Self, b: Self, c: Self) -> Self {
                // The two differ only in the sign of a sum that cancels exactly.
                let nearest = match rounding {
                    Rounding::Down => -(-a).mul_add(b, -c),
                    Rounding::Up | Rounding::TowardZero => a.mul_add(b, c),
                };
                nearest.redirected(rounding, side_of_fma(a, b, c, nearest))
            }

            fn directed_sqrt(rounding: Rounding, x: Self) -> Self {
                x.sqrt().redirected(rounding, side_of_root(x, x.sqrt()))
            }
        }
    )*};
}

operations!(f32 f64);

pub(super) fn to_f32(rounding: Rounding, x: f64) -> f32 {
    let nearest = x as f32;
    nearest.redirected(rounding, x.partial_cmp(&nearest.into()))
}
