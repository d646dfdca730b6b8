//! The filter's weights, and what they do to a picture in `f64`.

use kernels::{RADIUS, TAPS};
use picture::Picture;
use rayon::prelude::*;

/// The weights of one pass. They are also what one bright pixel turns into.
#[derive(Clone, Copy)]
pub(crate) struct Weights(pub(crate) [f32; TAPS]);

impl Weights {
    /// A bell curve of this standard deviation, cut off at the radius and scaled to add up to 1.
    pub(crate) fn gaussian(sigma: &str) -> Result<Self, &'static str> {
        let sigma = sigma.trim().parse::<f64>().ok().filter(|sigma| (0.1..=4.0).contains(sigma));
        let sigma =
            sigma.ok_or("give a number from 0.1 to 4, since the filter reaches 8 pixels")?;
        let bell: [f64; TAPS] =
            std::array::from_fn(|tap| (-0.5 * (tap.abs_diff(RADIUS) as f64 / sigma).powi(2)).exp());
        let total: f64 = bell.iter().sum();
        Ok(Self(bell.map(|weight| (weight / total) as f32)))
    }

    /// Numbers with commas between them, of which the middle one is the pixel's own.
    pub(crate) fn listed(text: &str) -> Result<Self, &'static str> {
        let number = |word: &str| word.trim().parse::<f32>().ok().filter(|it| it.abs() <= 1e6);
        let listed: Option<Vec<f32>> = text.split(',').map(number).collect();
        let listed = listed.ok_or("give numbers from -1e6 to 1e6, with commas between them")?;
        if listed.len() > TAPS || listed.len().is_multiple_of(2) {
            return Err("give an odd number of weights, up to 17");
        }
        let mut weights = [0.0; TAPS];
        weights[RADIUS - listed.len() / 2..][..listed.len()].copy_from_slice(&listed);
        Ok(Self(weights))
    }

    /// The filtered picture. It filters down and then across, the opposite order to the kernels.
    pub(crate) fn reference(self, picture: &Picture) -> Vec<f64> {
        let [width, height] = picture.size();
        let row = |y: usize| {
            let down =
                |x: usize| self.convolve(y, height, |y| picture.texels()[y * width + x].into());
            let filtered_down: Vec<f64> = (0..width).map(down).collect();
            (0..width).map(move |x| self.convolve(x, width, |x| filtered_down[x]))
        };
        (0..height).into_par_iter().flat_map_iter(row).collect()
    }

    /// How far `f32` arithmetic may take a pixel from the reference: half an ulp for each of the 34 taps.
    pub(crate) fn rounding_error(self) -> f64 {
        let gain: f64 = self.0.iter().map(|weight| f64::from(weight.abs())).sum();
        TAPS as f64 * f64::from(f32::EPSILON) * gain * gain + f64::from(f32::MIN_POSITIVE)
    }

    /// The value at `centre` of a filtered line, which beyond its ends repeats the values there.
    fn convolve(self, centre: usize, len: usize, line: impl Fn(usize) -> f64) -> f64 {
        let source = |tap: usize| (centre + RADIUS).saturating_sub(tap).min(len - 1);
        (0..TAPS).map(|tap| f64::from(self.0[tap]) * line(source(tap))).sum()
    }
}
