//! Counts how often `z → z² + c` can be repeated before z escapes, and paints those counts.
#![no_std]

mod number;

pub use number::{DoubleSingle, Number};
use simt::math::Float;
use simt::prelude::*;
use simt::texture::Surface;
use simt::{Param, View2d, ViewMut2d};

/// z has escaped once its square reaches this. From there it only grows.
pub const ESCAPE: f32 = 16.0;

/// The threads of a block. Each warp has 8 × 4 pixels, whose counts differ less than a row's would.
pub const TILE: [u32; 2] = [8, 16];

/// The iterations between two tests for escape.
const BATCH: usize = 16;

/// Which points the pixels stand for.
#[derive(Clone, Copy, Param)]
pub struct Plane<T: Number> {
    /// The top left pixel's point.
    pub corner: [T; 2],
    /// The distance between two pixels.
    pub spacing: T,
    /// The `c` of a Julia set.
    pub seed: [T; 2],
    /// 1 for that Julia set. 0 for the Mandelbrot set, in which each point is its own `c`.
    pub is_julia: u32,
    /// A point that lasts this many iterations counts as inside.
    pub limit: u32,
}

impl<T: Number> Plane<T> {
    /// The first `z` of a pixel, and its `c`.
    #[inline(always)]
    pub fn start(self, [column, row]: [u32; 2]) -> ([T; 2], [T; 2]) {
        let x = T::exactly(column as f32).times_plus(self.spacing, self.corner[0]);
        let y = T::exactly(-(row as f32)).times_plus(self.spacing, self.corner[1]);
        ([x, y], if self.is_julia == 1 { self.seed } else { [x, y] })
    }

    /// How many iterations a pixel's point lasts.
    ///
    /// Testing for escape costs nearly as much as an iteration. So this tests once for each batch, and
    /// goes through the batch in which the point escaped again, one by one.
    #[inline(always)]
    pub fn count(self, pixel: [u32; 2]) -> u32 {
        let (mut z, c) = self.start(pixel);
        let mut left = self.limit;
        while left >= BATCH as u32 {
            let mut ahead = z;
            unroll!(for _ in 0..BATCH {
                ahead = iterate(ahead, c);
            });
            if !ahead[0].is_within(ahead[1], ESCAPE) {
                break;
            }
            z = ahead;
            left -= BATCH as u32;
        }
        while left > 0 && z[0].is_within(z[1], ESCAPE) {
            z = iterate(z, c);
            left -= 1;
        }
        self.limit - left
    }
}

/// `z² + c`.
#[inline(always)]
pub fn iterate<T: Number>([x, y]: [T; 2], c: [T; 2]) -> [T; 2] {
    [x.times_plus(x, y.negated().times_plus(y, c[0])), x.doubled().times_plus(y, c[1])]
}

/// The first pass: one count for each pixel.
#[kernel(instances(f32, f64, DoubleSingle))]
pub fn count_all<T: Number>(plane: Plane<T>, counts: ViewMut2d<u32>) {
    let pixel = thread::index_2d();
    if counts.contains(pixel) {
        counts.set(pixel, plane.count(pixel));
    }
}

/// A later pass, over a plane that is moved by part of a pixel. This is adaptive antialiasing: a pixel
/// whose neighbours all had its count in the `first` pass keeps that.
#[kernel(instances(f32, f64, DoubleSingle))]
pub fn count_edges<T: Number>(plane: Plane<T>, first: View2d<u32>, counts: ViewMut2d<u32>) {
    let pixel @ [x, y] = thread::index_2d();
    if counts.contains(pixel) {
        let own = first.get(pixel);
        let differs = |place: [u32; 2]| first.contains(place) && first.get(place) != own;
        let is_edge = differs([x.wrapping_sub(1), y])
            || differs([x + 1, y])
            || differs([x, y.wrapping_sub(1)])
            || differs([x, y + 1]);
        counts.set(pixel, if is_edge { plane.count(pixel) } else { own });
    }
}

/// Adds each count's colour to the `sums` of the passes before, and paints their mean.
#[kernel]
pub fn paint(
    counts: View2d<u32>,
    limit: u32,
    hue: f32,
    pass: u32,
    sums: ViewMut2d<Vec4<f32>>,
    picture: Surface<[u8; 4]>,
) {
    let pixel @ [x, y] = thread::index_2d();
    if counts.contains(pixel) {
        let before = if pass == 0 { Vec4::splat(0.0) } else { sums.get(pixel) };
        let sum = before + colour(counts.get(pixel), limit, hue);
        sums.set(pixel, sum);
        let mean = sum / (pass + 1) as f32;
        picture.set(x, y, mean.to_array().map(|level| (255.0 * level + 0.5) as u8));
    }
}

/// Red, green, blue and alpha from 0 to 1. The inside is black, and no other point is.
#[inline(always)]
pub fn colour(count: u32, limit: u32, hue: f32) -> Vec4<f32> {
    if count == limit {
        return Vec4::new(0.0, 0.0, 0.0, 1.0);
    }
    let angle = 0.62 * (count as f32).sqrt() + hue;
    let wave = |lag: f32| 0.5 - 0.5 * (angle - lag).cos();
    Vec4::new(wave(1.3), wave(0.8), wave(0.0), 1.0)
}
