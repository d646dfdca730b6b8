//! Magnifies a texture, with a thread for each pixel of the result.
//!
//! The texture unit has the nearest texel and a bilinear blend built in. A cubic filter takes 4 × 4 texels.
#![no_std]

use filter_pixels::colour::{self, Levels, Pixel};
use simt::ViewMut2d;
use simt::math::{floor, fma};
use simt::prelude::*;
use simt::texture::Texture;

/// Which places of the texture a launch's pixels show.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Lens {
    /// The place of the top left pixel, in texels.
    pub corner: [f32; 2],
    /// The distance from one pixel's place to the next.
    pub step: f32,
    /// The first column that the launch paints.
    pub first_column: u32,
    /// The column after its last.
    pub end_column: u32,
}

impl Lens {
    /// Paints the thread's pixel with what `filter` gives for its place.
    #[inline(always)]
    fn paint(self, output: ViewMut2d<Pixel>, filter: impl Fn(f32, f32) -> Levels) {
        let [column, y] = thread::index_2d();
        let x = self.first_column + column;
        if x < self.end_column && output.contains([x, y]) {
            let across = fma(x as f32, self.step, self.corner[0]);
            let down = fma(y as f32, self.step, self.corner[1]);
            output.set([x, y], colour::pack(filter(across, down)));
        }
    }
}

/// One fetch. The texture's sampler decides whether that is the nearest texel or a bilinear blend.
#[kernel]
pub fn one_fetch(picture: Texture<[u8; 4]>, lens: Lens, output: ViewMut2d<Pixel>) {
    lens.paint(output, |x, y| colour::from_sample(picture.sample(x, y)));
}

/// The cubic B-spline, from 16 texels. It is very smooth, and blurs a little.
#[kernel]
pub fn bicubic(picture: Texture<[u8; 4]>, lens: Lens, output: ViewMut2d<Pixel>) {
    lens.paint(output, |x, y| blend(picture, four_taps(x, b_spline), four_taps(y, b_spline)));
}

/// The same from 4 fetches, of a texture that filters linearly.
#[kernel]
pub fn fast_bicubic(picture: Texture<[u8; 4]>, lens: Lens, output: ViewMut2d<Pixel>) {
    let two_taps = |at| paired(four_taps(at, b_spline));
    lens.paint(output, |x, y| blend(picture, two_taps(x), two_taps(y)));
}

/// The Catmull-Rom spline, from 16 texels. It goes through each texel's value, so it is sharper.
#[kernel]
pub fn catmull_rom(picture: Texture<[u8; 4]>, lens: Lens, output: ViewMut2d<Pixel>) {
    let taps = |at| four_taps(at, catmull_rom_spline);
    lens.paint(output, |x, y| blend(picture, taps(x), taps(y)));
}

/// Where to fetch along one axis, and how much that counts.
#[derive(Clone, Copy)]
struct Tap {
    at: f32,
    weight: f32,
}

/// The centres of the two texels on each side of `at`.
#[inline(always)]
fn four_taps(at: f32, spline: impl Fn(f32) -> [f32; 4]) -> [Tap; 4] {
    let before = floor(at - 0.5) + 0.5;
    let weights = spline(at - before);
    let tap = |k: usize| Tap { at: before + (k as f32 - 1.0), weight: weights[k] };
    [tap(0), tap(1), tap(2), tap(3)]
}

/// Two neighbouring taps are one linear fetch, at the place between them that gives each its share.
///
/// That needs weights of one sign, which Catmull-Rom's are not.
#[inline(always)]
fn paired([a, b, c, d]: [Tap; 4]) -> [Tap; 2] {
    let pair = |first: Tap, second: Tap| {
        let weight = first.weight + second.weight;
        Tap { at: first.at + math::fast::div(second.weight, weight), weight }
    };
    [pair(a, b), pair(c, d)]
}

#[inline(always)]
fn blend<const N: usize>(picture: Texture<[u8; 4]>, columns: [Tap; N], rows: [Tap; N]) -> Levels {
    let mut sum = Levels::splat(0.0);
    unroll!(for j in 0..N {
        unroll!(for i in 0..N {
            let [red, green, blue, _] = picture.sample(columns[i].at, rows[j].at);
            sum = Levels::new(red, green, blue).mul_add(columns[i].weight * rows[j].weight, sum);
        });
    });
    sum * 255.0
}

/// The weights of four texels, at a share `t` of the way from the second to the third.
#[inline(always)]
fn b_spline(t: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t * (1.0 / 6.0);
    let inner = |t: f32| fma(t * t, fma(0.5, t, -1.0), 2.0 / 3.0);
    [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)]
}

/// The same for Catmull-Rom. The outer two are negative.
#[inline(always)]
fn catmull_rom_spline(t: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * fma(0.5, t, -0.5);
    let inner = |t: f32| fma(t * t, fma(1.5, t, -2.5), 1.0);
    [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)]
}
