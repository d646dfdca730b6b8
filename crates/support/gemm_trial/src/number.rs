//! Random inputs of each type, and their exact products.

use std::fmt::Debug;

use rand::{Rng, RngExt};
use rayon::prelude::*;
use simt::float::{Bf16, F16, Tf32};
use simt::mma::Input;

/// An [`Input`] that a trial can draw and check.
pub trait Number: Input<Sum: Debug + Into<f64> + From<i16>> + Default + Into<f64> {
    /// Every value that [`random`](Self::random) gives is a whole number of these.
    const GRAIN: f64;

    /// How far one addition in a tensor core may be off, as a share of its largest term.
    const ROUNDING: f64;

    /// A float from -1 to 1, or any integer.
    fn random(rng: &mut impl Rng) -> Self;
}

macro_rules! floats {
    ($($type:ty, $sum:ty, $round:expr;)*) => {$(
        impl Number for $type {
            const GRAIN: f64 = f64::EPSILON;
            // A whole unit in the last place and not half of one, since tensor cores truncate.
            const ROUNDING: f64 = <$sum>::EPSILON as f64;

            fn random(rng: &mut impl Rng) -> Self {
                $round((rng.random_range(-1i64 << 52..1 << 52) as f64 * f64::EPSILON) as $sum)
            }
        }
    )*};
}

floats! {
    F16, f32, F16::from_f32;
    Bf16, f32, Bf16::from_f32;
    Tf32, f32, Tf32::from_f32;
    f64, f64, std::convert::identity;
}

impl Number for i8 {
    const GRAIN: f64 = 1.0;
    const ROUNDING: f64 = 0.0;

    fn random(rng: &mut impl Rng) -> Self {
        rng.random()
    }
}

/// Each line of `a` times each line of `b`, with how far tensor cores may be from that.
///
/// The sums are taken exactly, in 128-bit integers, so the reference is wider even than `f64`.
pub fn exact_products<T: Number>(a: &[T], b: &[T], depth: usize) -> Vec<(f64, f64)> {
    let grains = |values: &[T]| -> Vec<i64> {
        values.iter().map(|&value| (value.into() / T::GRAIN) as i64).collect()
    };
    // No partial sum is larger than the product of the two lines' norms (Cauchy-Schwarz).
    let roundings = 2.0 * (depth.div_ceil(T::DEPTH) + T::DEPTH) as f64;
    let unit = T::GRAIN * T::GRAIN;
    let products = whole_products(&grains(a), &grains(b), depth).into_iter();
    products.map(|(sum, bound)| (sum * unit, bound * unit * roundings * T::ROUNDING)).collect()
}

/// The dot product of each pair of lines, and the product of their norms.
///
/// It is not generic, so that it is compiled here, with this crate's optimisation.
fn whole_products(a: &[i64], b: &[i64], depth: usize) -> Vec<(f64, f64)> {
    let columns: Vec<_> =
        b.chunks(depth).map(|column| (column, dot(column, column).sqrt())).collect();
    let rows = a.par_chunks(depth).flat_map_iter(|row| {
        let row_norm = dot(row, row).sqrt();
        columns.iter().map(move |(column, norm)| (dot(row, column), row_norm * norm))
    });
    rows.collect()
}

fn dot(a: &[i64], b: &[i64]) -> f64 {
    let products = a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b));
    products.fold(0, i128::wrapping_add) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_keeps_what_f64_would_lose() {
        let a = [1.0 - f64::EPSILON, -1.0];
        let b = [1.0 - f64::EPSILON, 1.0 - 2.0 * f64::EPSILON];
        assert_eq!(exact_products(&a, &b, 2)[0].0, f64::EPSILON * f64::EPSILON);
        assert_eq!(
            exact_products(&[-128i8, 127, 1, 2], &[-128, -1], 2),
            [(16257.0, 0.0), (-130.0, 0.0)]
        );
    }
}
