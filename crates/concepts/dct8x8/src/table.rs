//! The quantisation table, and the checks of what it does.

use harness::Report;
use kernels::{FRACTION_BITS, SIDE, Step};

use crate::plane::Plane;

/// The table for luminance in Annex K of the JPEG standard, ITU-T T.81.
const QUALITY_50: [[u8; SIDE]; SIDE] = [
    [16, 11, 10, 16, 24, 40, 51, 61],
    [12, 12, 14, 19, 26, 58, 60, 55],
    [14, 13, 16, 24, 40, 57, 69, 56],
    [14, 17, 22, 29, 51, 87, 80, 62],
    [18, 22, 37, 56, 68, 109, 103, 77],
    [24, 35, 55, 64, 81, 104, 113, 92],
    [49, 64, 78, 87, 103, 121, 120, 101],
    [72, 92, 95, 98, 112, 100, 103, 99],
];

/// The step for each of a block's coefficients.
#[derive(Clone, Copy)]
pub(crate) struct Table([[u8; SIDE]; SIDE]);

impl Table {
    /// The standard's table, scaled as libjpeg does for a quality from 1 to 100.
    pub(crate) fn for_quality(quality: u32) -> Self {
        let percent = if quality < 50 { 5000 / quality } else { 200 - 2 * quality };
        let scaled = |step: u8| ((u32::from(step) * percent + 50) / 100).clamp(1, 255) as u8;
        Self(QUALITY_50.map(|row| row.map(scaled)))
    }

    pub(crate) fn steps(self) -> [[Step; SIDE]; SIDE] {
        self.0.map(|row| row.map(Step::new))
    }

    /// Checks that each of `output` is the nearest multiple of its step, or as near as a tie.
    pub(crate) fn check_floats(
        self,
        report: &mut Report,
        name: &str,
        input: &Plane<f32>,
        output: &Plane<f32>,
    ) {
        let verdict = |(index, (&before, &after)): (usize, (&f32, &f32))| {
            let step = self.step_at(index, input.size[0]);
            let (before, after) = (f64::from(before), f64::from(after));
            let multiple = (after / step).round() * step;
            match after == multiple && (after - before).abs() <= step / 2.0 + 1e-3 {
                true => Ok(()),
                false => {
                    Err(format!("is {after:e}, and not {before:e} rounded to steps of {step}"))
                }
            }
        };
        report.check_all(name, input.values.iter().zip(&output.values).enumerate().map(verdict));
    }

    pub(crate) fn quantise_fixed(self, input: &Plane<i16>) -> Plane<i16> {
        let quantised = |(index, &value): (usize, &i16)| {
            let step = self.step_at(index, input.size[0]) * f64::from(1 << FRACTION_BITS);
            ((f64::from(value) / step).round() * step) as i16
        };
        Plane { size: input.size, values: input.values.iter().enumerate().map(quantised).collect() }
    }

    fn step_at(&self, index: usize, width: usize) -> f64 {
        self.0[index / width % SIDE][index % SIDE].into()
    }
}
