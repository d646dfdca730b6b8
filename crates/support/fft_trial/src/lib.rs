//! The FFT samples' inputs, references and checks.

mod choice;
mod convolution;
mod spread;

use std::f64::consts::TAU;

pub use choice::Fft;
pub use convolution::{Convolution, Lengths};
use rayon::prelude::*;
use simt::Complex;
pub use spread::{Spreading, stream_on_each};

/// The error that transforms of `len` elements in `f32`, there and back, may leave in an element, as a
/// share of the result's size. It grows with the number of an FFT's stages.
pub fn rounding(len: usize) -> f64 {
    4.0 * (2.0 + (len as f64).log2()) * f64::from(f32::EPSILON)
}

/// The transform of rows of `width` elements, both across and down, by the sums that define it.
///
/// It is no FFT, and takes width + height steps for each element.
pub fn forward_2d(values: &[Complex<f64>], width: usize) -> Vec<Complex<f64>> {
    transform_2d(values, width, -1.0)
}

/// The way back. Like cuFFT's, it does not divide by the number of elements.
pub fn inverse_2d(values: &[Complex<f64>], width: usize) -> Vec<Complex<f64>> {
    transform_2d(values, width, 1.0)
}

fn transform_2d(values: &[Complex<f64>], width: usize, sign: f64) -> Vec<Complex<f64>> {
    let columns = rows_to_columns(values, width, sign);
    rows_to_columns(&columns, values.len() / width, sign)
}

/// Transforms each row of `len` elements, and stores it as a column.
fn rows_to_columns(values: &[Complex<f64>], len: usize, sign: f64) -> Vec<Complex<f64>> {
    let frequency = |k: usize| {
        let angle = |i: usize| sign * TAU * (i * k % len) as f64 / len as f64;
        let wave: Vec<(f64, f64)> = (0..len).map(|i| angle(i).sin_cos()).collect();
        values.chunks(len).map(move |row| {
            let mut sum = Complex::new(0.0, 0.0);
            for (z, (sine, cosine)) in row.iter().zip(&wave) {
                sum.re += z.re * cosine - z.im * sine;
                sum.im += z.re * sine + z.im * cosine;
            }
            sum
        })
    };
    (0..len).into_par_iter().flat_map_iter(frequency).collect()
}

/// The same number in `f64`.
pub fn widen(z: Complex<f32>) -> Complex<f64> {
    Complex::new(z.re.into(), z.im.into())
}

/// The nearest number in `f32`.
pub fn narrow(z: Complex<f64>) -> Complex<f32> {
    Complex::new(z.re as f32, z.im as f32)
}

/// A verdict for [`Report::check_all`](harness::Report::check_all).
pub fn is_close(actual: Complex<f32>, expected: Complex<f64>, allowed: f64) -> Result<(), String> {
    let Complex { re, im } = expected;
    match (widen(actual) - expected).norm() <= allowed {
        true => Ok(()),
        false => Err(format!(
            "is {:e}{:+e}i, not within {allowed:.1e} of {re:e}{im:+e}i",
            actual.re, actual.im
        )),
    }
}
