//! The middle step of a convolution by FFT. Each GPU runs it on its own parts of the two spectra.
#![no_std]

use simt::Complex;
use simt::prelude::*;

/// Multiplies each frequency of `signal` by the filter's, and by `scale`.
#[kernel]
pub fn multiply(filter: View<Complex<f32>>, scale: f32, signal: ViewMut<Complex<f32>>) {
    let i = thread::index_1d();
    if i < signal.len() {
        signal.set(i, signal.get(i) * filter.get(i) * scale);
    }
}
