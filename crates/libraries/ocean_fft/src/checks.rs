//! The heights against a plain sum of the waves in `f64`, and the slopes against the heights.

use fft_trial::{inverse_2d, widen};
use harness::Report;
use kernels::{GRAVITY, PATCH};
use simt::Complex;

use crate::spectrum::{Spectrum, wave_vector};

/// Each wave adds the real part of `2 a exp(i (k·x - ωt))`. This needs no conjugates and no signs.
pub(crate) fn heights(report: &mut Report, spectrum: &Spectrum, time: f32, heights: &[f32]) {
    let side = spectrum.side;
    let mut waves = vec![Complex::from(0.0); side * side];
    let mut tolerance = 0.0;
    for (index, amplitude) in spectrum.amplitudes.iter().enumerate() {
        let [k_x, k_y] = wave_vector(side, index);
        let phase = (f64::from(GRAVITY) * k_x.hypot(k_y)).sqrt() * f64::from(time);
        let amplitude = widen(*amplitude) * 2.0;
        // The sum has the vector 0 first, where the spectrum has it in the middle.
        let [x, y] = [index % side, index / side].map(|at| (at + side / 2) % side);
        waves[y * side + x] = amplitude * Complex::from_polar(1.0, -phase);
        // The rounding of a phase grows with it.
        tolerance += amplitude.norm() * f64::from(f32::EPSILON) * (8.0 + 4.0 * phase);
    }

    let expected = inverse_2d(&waves, side);
    report.check_each_close("heights", heights, |i| {
        let [x, y] = [i % (side + 1) % side, i / (side + 1) % side];
        (expected[y * side + x].re, tolerance)
    });
}

pub(crate) fn slopes(report: &mut Report, side: usize, heights: &[f32], slopes: &[[f32; 2]]) {
    let height = |place: [isize; 2]| {
        let [x, y] = place.map(|at| at.rem_euclid(side as isize) as usize);
        f64::from(heights[y * (side + 1) + x])
    };
    let cell = f64::from(PATCH) / side as f64;
    report.check_each_close("slopes", slopes.as_flattened(), |i| {
        let [x, y] = [i / 2 % (side + 1), i / 2 / (side + 1)].map(|at| at as isize);
        let [right, down] = if i % 2 == 0 { [1, 0] } else { [0, 1] };
        let slope = (height([x + right, y + down]) - height([x - right, y - down])) / (2.0 * cell);
        (slope, 1e-6 * slope.abs())
    });
}
