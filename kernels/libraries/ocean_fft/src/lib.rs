//! The steps before and after the Fourier transform that turns a spectrum into an ocean.
//!
//! The spectrum has a complex amplitude for each *wave vector*, which points the way that its wave
//! travels, and whose length is 2π over the wavelength. The vector 0 is in the middle.
#![no_std]

use core::f32::consts::TAU;

pub use plain_fft as fft;
use simt::math::Float;
use simt::prelude::*;
use simt::{Complex, View2d, ViewMut2d};

/// The side of the square of water, in metres. Its opposite edges fit together.
pub const PATCH: f32 = 80.0;

/// In m/s².
pub const GRAVITY: f32 = 9.81;

/// Turns each wave's phase at time 0 into the one at `time`, in seconds.
#[kernel]
pub fn advance(start: View2d<Complex<f32>>, time: f32, spectrum: ViewMut2d<Complex<f32>>) {
    let place @ [x, y] = thread::index_2d();
    if !spectrum.contains(place) {
        return;
    }
    let side = spectrum.size()[0] as u32;
    let [k_x, k_y] = place.map(|at| (at as f32 - (side / 2) as f32) * (TAU / PATCH));
    // The dispersion relation of deep water: long waves swing more slowly, yet travel faster.
    let frequency = (GRAVITY * (k_x * k_x + k_y * k_y).sqrt()).sqrt();
    let turn = Complex::from_polar(1.0, -frequency * time);

    // Adding the conjugate of the opposite wave makes the heights real.
    let opposite = start.get([(side - x) % side, (side - y) % side]);
    spectrum.set(place, start.get(place) * turn + (opposite * turn).conj());
}

/// Takes the heights from the transform's result. They have one more row and column, which repeat the
/// first, so that patches which lie side by side have no gap.
#[kernel]
pub fn take_heights(transformed: View2d<Complex<f32>>, heights: ViewMut2d<f32>) {
    let place @ [x, y] = thread::index_2d();
    if heights.contains(place) {
        let side = transformed.size()[0] as u32;
        // An FFT expects the vector 0 first. Having it in the middle flips every other sign.
        let sign = if (x + y) % 2 == 0 { 1.0 } else { -1.0 };
        heights.set(place, sign * transformed.get([x % side, y % side]).re);
    }
}

/// The rise for each metre along x and along y, by central differences.
#[kernel]
pub fn find_slopes(heights: View2d<f32>, slopes: ViewMut2d<[f32; 2]>) {
    let place @ [x, y] = thread::index_2d();
    if slopes.contains(place) {
        let side = heights.size()[0] as u32 - 1;
        let after = |at: u32| (at + 1) % side;
        let before = |at: u32| (at + side - 1) % side;
        let rise_x = heights.get([after(x), y]) - heights.get([before(x), y]);
        let rise_y = heights.get([x, after(y)]) - heights.get([x, before(y)]);
        let run = 2.0 * PATCH / side as f32;
        slopes.set(place, [rise_x / run, rise_y / run]);
    }
}
