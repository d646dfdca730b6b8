//! A plain radix-2 FFT of a square of real or complex numbers, for where there is no cuFFT. Its spectra
//! are laid out and scaled as cuFFT's.
//!
//! A block transforms one row or column in shared memory, and is launched with [`config`].
#![no_std]

use simt::math::Float;
use simt::prelude::*;
use simt::{Complex, View2d, ViewMut2d};

/// The sign of the exponent, from a signal to its spectrum.
pub const FORWARD: f32 = -1.0;
/// The sign for the way back.
pub const INVERSE: f32 = 1.0;

/// A block for each of `lines`, with a thread for each two of its `side` elements, a power of two.
pub fn config(lines: usize, side: usize) -> LaunchConfig {
    let shared_bytes = side * size_of::<Complex<f32>>();
    LaunchConfig::new(lines as u32, side as u32 / 2).with_shared_bytes(shared_bytes as u32)
}

/// Transforms each real row, and keeps the first half of its spectrum and the middle.
#[kernel]
pub fn rows_to_spectra(signal: View2d<f32>, spectrum: ViewMut2d<Complex<f32>>) {
    let row = thread::block_idx_x();
    let line = shared::dynamic();
    transform(line, FORWARD, |x| Complex::from(signal.get([x, row])));
    for x in own_elements() {
        if spectrum.contains([x, row]) {
            spectrum.set([x, row], line.get(x));
        }
    }
}

/// Transforms each complex row in place.
#[kernel]
pub fn transform_rows(spectrum: ViewMut2d<Complex<f32>>, sign: f32) {
    let row = thread::block_idx_x();
    let line = shared::dynamic();
    transform(line, sign, |x| spectrum.get([x, row]));
    for x in own_elements() {
        spectrum.set([x, row], line.get(x));
    }
}

/// Transforms each column in place.
#[kernel]
pub fn transform_columns(spectrum: ViewMut2d<Complex<f32>>, sign: f32) {
    let column = thread::block_idx_x();
    let line = shared::dynamic();
    transform(line, sign, |y| spectrum.get([column, y]));
    for y in own_elements() {
        spectrum.set([column, y], line.get(y));
    }
}

/// The way back for rows. The half that was left out is the mirror image of the other, conjugated.
#[kernel]
pub fn spectra_to_rows(spectrum: View2d<Complex<f32>>, signal: ViewMut2d<f32>) {
    let row = thread::block_idx_x();
    let side = 2 * thread::block_dim_x();
    let line = shared::dynamic();
    let whole_spectrum = |x| {
        if x <= side / 2 { spectrum.get([x, row]) } else { spectrum.get([side - x, row]).conj() }
    };
    transform(line, INVERSE, whole_spectrum);
    for x in own_elements() {
        signal.set([x, row], line.get(x).re);
    }
}

#[inline(always)]
fn own_elements() -> [u32; 2] {
    [thread::thread_idx_x(), thread::thread_idx_x() + thread::block_dim_x()]
}

/// Leaves in `line` the transform of what `element` gives. The whole block calls it.
#[inline(always)]
fn transform(line: Shared<Complex<f32>>, sign: f32, element: impl Fn(u32) -> Complex<f32>) {
    // In bit-reversed order, the elements that each stage combines are neighbouring runs.
    let stages = thread::block_dim_x().trailing_zeros() + 1;
    for i in own_elements() {
        line.set(i.reverse_bits() >> (u32::BITS - stages), element(i));
    }
    thread::sync_threads();

    // A stage makes transforms of twice the length, with one *butterfly* for each thread.
    for stage in 0..stages {
        let half = 1 << stage;
        let within = thread::thread_idx_x() & (half - 1);
        let first = 2 * thread::thread_idx_x() - within;
        let half_turns = sign * within as f32 / half as f32;
        let twiddle = Complex::new(half_turns.cos_pi(), half_turns.sin_pi());

        let even = line.get(first);
        let odd = line.get(first + half) * twiddle;
        line.set(first, even + odd);
        line.set(first + half, even - odd);
        thread::sync_threads();
    }
}
