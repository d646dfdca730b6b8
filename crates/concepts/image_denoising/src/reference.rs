//! The three methods on the host, in `f64`, where a patch's difference comes from a summed-area table.

use std::array::from_fn;
use std::ops::Range;

use filter_trial::{Allowed, Original};
use harness::Report;
use kernels::{AREA, BLOCK, Recipe};
use picture::ColourPicture;
use rayon::prelude::*;

use crate::settings::{Method, Settings};

const RADIUS: usize = kernels::RADIUS as usize;

/// What `f32` sums and the hardware's exponential may do to a level.
const LEVEL_ERROR: f64 = 0.01;

/// A weight this close to the threshold, as a share of it, may fall on either side.
const WEIGHT_ERROR: f64 = 1e-5;

/// A pixel's colour if the weights that are right at the threshold count as alike, and if they do not.
type Outcomes = [[f32; 3]; 2];

pub(crate) fn check(
    report: &mut Report,
    name: &str,
    noisy: &ColourPicture,
    settings: Settings,
    result: &ColourPicture,
) {
    if settings.kernel == Method::Copy {
        return report.check_each(name, result.pixels(), |index| noisy.pixels()[index]);
    }
    let [width, height] = noisy.size();
    let tops = (0..height).into_par_iter().step_by(BLOCK);
    let bands: Vec<_> = tops.map(|top| denoise_band(noisy, top, settings)).collect();
    filter_trial::check_colours(report, name, result, |[x, y]| {
        let outcomes = bands[y / BLOCK][y % BLOCK * width + x];
        outcomes.map(|levels| Allowed { levels: levels.map(f64::from), error: LEVEL_ERROR })
    });
}

/// The `BLOCK` rows from `top` on.
fn denoise_band(noisy: &ColourPicture, top: usize, settings: Settings) -> Vec<Outcomes> {
    let recipe = settings.recipe();
    let width = noisy.size()[0];
    let mut windows = vec![Window::default(); BLOCK * width];
    for k in 0..AREA {
        let side = 2 * RADIUS + 1;
        let offset @ [right, down] = [k % side, k / side].map(|at| at as isize - RADIUS as isize);
        let distance = (right * right + down * down) as f64 / AREA as f64;
        let table = Differences::new(noisy, top, offset);
        for (index, window) in windows.iter_mut().enumerate() {
            let (x, row) = (index % width, index / width);
            let difference = table.around(settings.kernel, [x, row]);
            let weight = (f64::from(recipe.falloff) * difference - distance).exp();
            window.add(recipe, weight, Original(noisy).levels_near([x, top + row], offset));
        }
    }
    let own = |index| Original(noisy).levels_near([index % width, top + index / width], [0, 0]);
    windows.iter().enumerate().map(|(index, window)| window.outcomes(recipe, own(index))).collect()
}

/// What a pixel's neighbours add up to.
#[derive(Clone, Copy, Default)]
struct Window {
    sums: [f64; 3],
    total_weight: f64,
    perhaps_alike: u32,
    surely_alike: u32,
}

impl Window {
    fn add(&mut self, recipe: Recipe, weight: f64, [red, green, blue]: [f64; 3]) {
        self.sums[0] += weight * red;
        self.sums[1] += weight * green;
        self.sums[2] += weight * blue;
        self.total_weight += weight;
        let threshold = f64::from(recipe.least_weight);
        self.perhaps_alike += u32::from(weight > threshold * (1.0 - WEIGHT_ERROR));
        self.surely_alike += u32::from(weight > threshold * (1.0 + WEIGHT_ERROR));
    }

    fn outcomes(&self, recipe: Recipe, own: [f64; 3]) -> Outcomes {
        let blended = |kept: f64| {
            from_fn(|k| (kept * own[k] + (1.0 - kept) * self.sums[k] / self.total_weight) as f32)
        };
        [self.perhaps_alike, self.surely_alike].map(|alike| {
            match (recipe.diagnoses == 1, alike >= recipe.least_alike) {
                (true, true) => [0.0, 0.0, 255.0],
                (true, false) => [255.0, 0.0, 0.0],
                (false, true) => blended(recipe.blend.into()),
                (false, false) => blended(1.0 - f64::from(recipe.blend)),
            }
        })
    }
}

/// The squared differences between a band's pixels and those at one offset, as a summed-area table.
///
/// An entry is the sum of all that are above it and to its left. The table starts `RADIUS` before the band.
struct Differences(Vec<Vec<u64>>);

impl Differences {
    fn new(noisy: &ColourPicture, top: usize, [right, down]: [isize; 2]) -> Self {
        let columns = noisy.size()[0].next_multiple_of(BLOCK) + 2 * RADIUS;
        let mut table = vec![vec![0; columns + 1]; BLOCK + 2 * RADIUS + 1];
        let back = -(RADIUS as isize);
        for row in 0..BLOCK + 2 * RADIUS {
            let mut in_row = 0;
            for column in 0..columns {
                let own = Original(noisy).near([column, top + row], [back, back]);
                let other = Original(noisy).near([column, top + row], [back + right, back + down]);
                let square = |k: usize| u64::from(own[k].abs_diff(other[k])).pow(2);
                in_row += square(0) + square(1) + square(2);
                table[row + 1][column + 1] = table[row][column + 1] + in_row;
            }
        }
        Self(table)
    }

    /// The difference by which a method weighs the neighbour of a pixel of the band.
    fn around(&self, method: Method, [x, row]: [usize; 2]) -> f64 {
        let pixel = |at: usize| RADIUS + at..RADIUS + at + 1;
        let patch = |at: usize| at..at + 2 * RADIUS + 1;
        let block = |at: usize| RADIUS + at / BLOCK * BLOCK..RADIUS + (at / BLOCK + 1) * BLOCK;
        match method {
            Method::Copy | Method::Knn => self.sum(pixel(x), pixel(row)),
            Method::Nlm => self.sum(patch(x), patch(row)),
            Method::QuickNlm => self.sum(block(x), block(row)) * AREA as f64 / BLOCK.pow(2) as f64,
        }
    }

    fn sum(&self, columns: Range<usize>, rows: Range<usize>) -> f64 {
        let above = |row: usize| self.0[row][columns.end] - self.0[row][columns.start];
        (above(rows.end) - above(rows.start)) as f64
    }
}
