//! The transform on the host, by its definition: in `f64`, and in integers.

use std::array::from_fn;
use std::f64::consts::PI;

use harness::Report;
use kernels::{COSINE_BITS, SIDE};
use rayon::prelude::*;

use crate::plane::Plane;

/// How far `f32` arithmetic may take a value: 16 ulp of the largest coefficient, which is 1024.
const TOLERANCE: f64 = 16.0 * 1024.0 * f32::EPSILON as f64;

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Forward,
    Inverse,
}

impl Direction {
    /// The orthonormal DCT-II has a wave in each row. Its inverse is its transpose.
    pub(crate) fn matrix(self) -> [[f64; SIDE]; SIDE] {
        let wave = |frequency: usize, at: usize| {
            let scale = if frequency == 0 { 1.0 } else { 2.0 } / SIDE as f64;
            scale.sqrt() * (PI * frequency as f64 * (at as f64 + 0.5) / SIDE as f64).cos()
        };
        match self {
            Self::Forward => from_fn(|row| from_fn(|column| wave(row, column))),
            Self::Inverse => from_fn(|row| from_fn(|column| wave(column, row))),
        }
    }
}

/// Checks that `output` is the transform of `input`.
pub(crate) fn check_floats(
    report: &mut Report,
    name: &str,
    input: &Plane<f32>,
    direction: Direction,
    output: &Plane<f32>,
) {
    let expected = separably(&input.map(f64::from), direction.matrix(), |sum| sum);
    report.check_each_close(name, &output.values, |index| (expected.values[index], TOLERANCE));
}

/// The product with a matrix of whole numbers, rounded after each pass. An `f64` holds all of it exactly.
pub(crate) fn in_fixed_point(input: &Plane<i16>, direction: Direction) -> Plane<i16> {
    const ONE: f64 = (1 << COSINE_BITS) as f64;
    let matrix = direction.matrix().map(|row| row.map(|entry| (entry * ONE).round()));
    separably(&input.map(f64::from), matrix, |sum| (sum / ONE + 0.5).floor()).map(|it| it as i16)
}

/// Multiplies each block by the matrix, down its columns and then along its rows.
fn separably(input: &Plane<f64>, matrix: [[f64; SIDE]; SIDE], round: fn(f64) -> f64) -> Plane<f64> {
    let pass = |values: &[f64], stride: usize| -> Vec<f64> {
        let product = |index: usize| {
            let place = index / stride % SIDE;
            let first = index - place * stride;
            round((0..SIDE).map(|k| matrix[place][k] * values[first + k * stride]).sum())
        };
        (0..values.len()).into_par_iter().map(product).collect()
    };
    Plane { size: input.size, values: pass(&pass(&input.values, input.size[0]), 1) }
}
