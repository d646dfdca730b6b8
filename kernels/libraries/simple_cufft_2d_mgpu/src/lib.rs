//! Solves Poisson's equation in the spectrum.
#![no_std]

use core::f32::consts::TAU;

use simt::Complex;
use simt::prelude::*;

/// Undoes the Laplacian in `part`, which starts at element `start` of a spectrum of `n` × `n`.
///
/// On the unit square, the Laplacian multiplies a wave of (kx, ky) periods by -(2π)² (kx² + ky²).
#[kernel]
pub fn invert_laplacian(n: u32, start: u32, part: ViewMut<Complex<f32>>) {
    let i = thread::index_1d();
    if i >= part.len() {
        return;
    }
    // The second half of each axis holds the negative frequencies.
    let periods = |index: u32| index.min(n - index) as f32;
    let kx = periods((start + i as u32) % n);
    let ky = periods((start + i as u32) / n);
    let laplacian = -TAU * TAU * (kx * kx + ky * ky);

    // Any constant can be added to a solution, and this picks the one whose mean is zero. The n² undoes
    // what cuFFT's way there and back multiplies by.
    let factor = if laplacian == 0.0 { 0.0 } else { 1.0 / (laplacian * (n * n) as f32) };
    part.set(i, part.get(i) * factor);
}
