//! The sizes, a random image and filter, and the check against their direct convolution.

use harness::Report;
use rand::RngExt;
use rayon::prelude::*;

/// Each is a width and a height.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub(crate) image: [usize; 2],
    pub(crate) filter: [usize; 2],
    pub(crate) padded: [usize; 2],
    /// The filter's weight that lies on the pixel being computed.
    pub(crate) anchor: [u32; 2],
}

impl Sizes {
    pub(crate) fn new(image: [usize; 2], filter: [usize; 2]) -> Self {
        // cuFFT is fastest at powers of two, and nearly as fast at small multiples of them.
        let pad = |least: usize| match least {
            ..=1024 => least.next_power_of_two().max(16),
            _ => least.next_multiple_of(512),
        };
        let padded = [0, 1].map(|axis| pad(image[axis] + filter[axis] - 1));
        // The anchor is off the centre, so that a filter that is applied mirrored fails the check.
        Self { image, filter, padded, anchor: filter.map(|side| (2 * side / 3) as u32) }
    }

    /// The pixels of a padded image.
    pub(crate) fn len(&self) -> usize {
        self.padded[0] * self.padded[1]
    }

    /// Undoes what the transforms there and back multiply by.
    pub(crate) fn scale(&self) -> f32 {
        1.0 / self.len() as f32
    }

    /// The size of a complex transform of pairs of pixels.
    pub(crate) fn packed(&self) -> [usize; 2] {
        [self.padded[0] / 2, self.padded[1]]
    }

    /// The size of a real transform's spectrum.
    pub(crate) fn unpacked(&self) -> [usize; 2] {
        [self.padded[0] / 2 + 1, self.padded[1]]
    }
}

pub(crate) struct Problem {
    pub(crate) sizes: Sizes,
    pub(crate) image: Vec<f32>,
    pub(crate) filter: Vec<f32>,
    expected: Vec<f64>,
}

impl Problem {
    pub(crate) fn random(sizes: Sizes) -> Self {
        let mut rng = harness::rng(1);
        let mut random = |[width, height]: [usize; 2]| -> Vec<f32> {
            (0..width * height).map(|_| rng.random_range(-1.0..1.0)).collect()
        };
        let image = random(sizes.image);
        let filter = random(sizes.filter);
        let rows = (0..sizes.image[1]).into_par_iter();
        let expected = rows.flat_map_iter(|y| direct_row(sizes, &image, &filter, y)).collect();
        Self { sizes, image, filter, expected }
    }

    /// Checks every pixel of the image's part of a `padded` result.
    pub(crate) fn check(&self, report: &mut Report, name: &str, padded: &[f32]) {
        let [width, height] = self.sizes.image;
        let rows = padded.chunks(self.sizes.padded[0]).take(height);
        let pixels: Vec<f32> = rows.flat_map(|row| &row[..width]).copied().collect();

        // The padding repeats a corner, where the weights' sum counts and not only their norm.
        let weights = || self.filter.iter().map(|&weight| f64::from(weight));
        let size = weights().map(|w| w * w).sum::<f64>().sqrt().max(weights().sum::<f64>().abs());
        let allowed = fft_trial::rounding(self.sizes.len()) * size;
        report.check_each_close(name, &pixels, |i| (self.expected[i], allowed));
    }
}

/// Row `y` of the result, in `f64`. Beyond an edge, the image repeats that edge.
fn direct_row(sizes: Sizes, image: &[f32], filter: &[f32], y: usize) -> Vec<f64> {
    let [width, height] = sizes.image;
    let [anchor_x, anchor_y] = sizes.anchor.map(|at| at as usize);
    let mut sums = vec![0.0; width];
    for (j, weights) in filter.chunks(sizes.filter[0]).enumerate() {
        let row = &image[(y + anchor_y).saturating_sub(j).min(height - 1) * width..];
        for (i, &weight) in weights.iter().enumerate() {
            for (x, sum) in sums.iter_mut().enumerate() {
                let pixel = row[(x + anchor_x).saturating_sub(i).min(width - 1)];
                *sum += f64::from(weight) * f64::from(pixel);
            }
        }
    }
    sums
}
