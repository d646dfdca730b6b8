//! Cluster fit on the host, in `f64`.
//!
//! Endpoints that are nearly as good as each other can look nothing alike as bytes. So the check
//! decodes each block, and holds its error against the least that this search finds.

use std::array::from_fn;

use harness::Report;
use kernels::{Block, PIXELS, SIDE};
use picture::ColourPicture;
use rayon::prelude::*;

use crate::dds;

type Colour = [f64; 3];
type Tile = [Colour; PIXELS];

/// The bits of red, green and blue in an endpoint.
const BITS: [u32; 3] = [5, 6, 5];

/// How far the kernels' `f32` arithmetic may move an endpoint before it is rounded, of 255 levels.
const ENDPOINT_DOUBT: f64 = 0.02;
/// How far it may misjudge two splits' squared errors, which it takes from sums of up to three million.
const ERROR_DOUBT: f64 = 8.0;

pub(crate) struct Reference<'a> {
    picture: &'a ColourPicture,
    /// The squared error of each tile.
    errors: Vec<f64>,
}

impl<'a> Reference<'a> {
    pub(crate) fn new(picture: &'a ColourPicture) -> Self {
        let tiles = (0..crate::tile_count(picture)).into_par_iter();
        let errors = tiles.map(|number| least_error(&sorted(tile(picture, number)))).collect();
        Self { picture, errors }
    }

    /// Checks that each block is opaque, and about as close to its tile as the host's.
    pub(crate) fn check(&self, report: &mut Report, name: &str, blocks: &[Block]) {
        let verdict = |(number, &block): (usize, &Block)| {
            let mut error = 0.0;
            for (pixel, wanted) in tile(self.picture, number).into_iter().enumerate() {
                let decoded = dds::colour(block, pixel).ok_or("has a transparent pixel")?;
                let offset = difference(decoded, wanted);
                error += dot(offset, offset);
            }
            let least = self.errors[number];
            match error <= least + ERROR_DOUBT {
                true => Ok(()),
                false => {
                    Err(format!("has a squared error of {error:.0}, and {least:.0} is possible"))
                }
            }
        };
        report.check_all(name, blocks.iter().enumerate().map(verdict));
    }
}

fn tile(picture: &ColourPicture, number: usize) -> Tile {
    let across = picture.size()[0].div_ceil(SIDE);
    let (left, top) = (number % across * SIDE, number / across * SIDE);
    from_fn(|pixel| {
        let [red, green, blue, _] = picture.pixel(left + pixel % SIDE, top + pixel / SIDE);
        [red, green, blue].map(f64::from)
    })
}

/// The pixels along their principal axis, which is taken as the kernels define it: nine products with
/// the covariance matrix, each rounded down to 12 bits, from the first of the channels that vary most.
fn sorted(mut tile: Tile) -> Tile {
    let mean = Cluster::new(&tile).mean;
    let offsets = tile.map(|pixel| difference(pixel, mean).map(|offset| 4.0 * offset));
    let covariance: [Colour; 3] =
        from_fn(|row| from_fn(|k| offsets.iter().map(|offset| offset[row] * offset[k]).sum()));
    let variance = |k: usize| covariance[k][k];
    let widest =
        (1..3).fold(0, |widest, k| if variance(k) > variance(widest) { k } else { widest });
    let mut axis: Colour = from_fn(|k| f64::from(k == widest));
    for _ in 0..9 {
        axis = covariance.map(|row| dot(row, axis));
        while axis.iter().any(|part| part.abs() >= 4096.0) {
            axis = axis.map(|part| part / 2.0);
        }
        axis = axis.map(f64::floor);
    }
    tile.sort_by_key(|&pixel| dot(pixel, axis) as i64);
    tile
}

/// The least squared error of any way to cut the pixels into three or four runs.
fn least_error(pixels: &Tile) -> f64 {
    // `runs[a][b]` has the pixels from `a` up to `b`.
    let runs: [[Cluster; PIXELS + 1]; PIXELS + 1] =
        from_fn(|a| from_fn(|b| Cluster::new(&pixels[a..b.max(a)])));
    let mut least = f64::INFINITY;
    for a in 0..=PIXELS {
        for b in a..=PIXELS {
            least = least.min(error(&[&runs[0][a], &runs[a][b], &runs[b][PIXELS]]));
            for c in b..=PIXELS {
                least =
                    least.min(error(&[&runs[0][a], &runs[a][b], &runs[b][c], &runs[c][PIXELS]]));
            }
        }
    }
    least
}

/// Pixels that get one colour.
struct Cluster {
    count: f64,
    mean: Colour,
    /// The sum of their squared distances from the mean.
    scatter: f64,
}

impl Cluster {
    fn new(pixels: &[Colour]) -> Self {
        let count = pixels.len() as f64;
        let mean = from_fn(|k| pixels.iter().map(|pixel| pixel[k] / count).sum());
        let offsets = pixels.iter().map(|&pixel| difference(pixel, mean));
        Self { count, mean, scatter: offsets.map(|offset| dot(offset, offset)).sum() }
    }
}

/// The squared error if the clusters lie at even steps along a line. This is a linear regression of
/// colour on position, whose ends are then rounded. Where one could go either way, the worse counts.
fn error(clusters: &[&Cluster]) -> f64 {
    if clusters.iter().any(|cluster| cluster.count == PIXELS as f64) {
        return f64::INFINITY;
    }
    let step = 1.0 / (clusters.len() - 1) as f64;
    let sum = |term: &dyn Fn(f64, &Cluster) -> f64| {
        let mut position = 0.0;
        let mut sum = 0.0;
        for cluster in clusters {
            sum += cluster.count * term(position, cluster);
            position += step;
        }
        sum
    };
    let middle = sum(&|position, _| position) / PIXELS as f64;
    let spread = sum(&|position, _| (position - middle).powi(2));

    let mut error = clusters.iter().map(|cluster| cluster.scatter).sum();
    for (k, bits) in BITS.into_iter().enumerate() {
        let mean = sum(&|_, cluster| cluster.mean[k]) / PIXELS as f64;
        let slope = sum(&|position, cluster| (position - middle) * cluster.mean[k]) / spread;
        let mut worst = 0.0f64;
        for start in storable(mean - slope * middle, bits) {
            for end in storable(mean + slope * (1.0 - middle), bits) {
                let level = |position: f64| start + position * (end - start);
                worst = worst.max(sum(&|position, it| (level(position) - it.mean[k]).powi(2)));
            }
        }
        error += worst;
    }
    error
}

/// What a level from 0 to 255 may decode as, once it is rounded to so many `bits`.
fn storable(level: f64, bits: u32) -> impl Iterator<Item = f64> {
    let largest = f64::from((1 << bits) - 1);
    let rounded = |level: f64| (level.clamp(0.0, 255.0) / 255.0 * largest + 0.5) as u16;
    let stored = rounded(level - ENDPOINT_DOUBT)..rounded(level + ENDPOINT_DOUBT) + 1;
    stored.map(move |stored| dds::widen(stored, bits))
}

fn difference(a: Colour, b: Colour) -> Colour {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Colour, b: Colour) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
