//! The ways to cluster a tile's sorted pixels, and the best endpoints for each.

use simt::math::{fast, fma};
use simt::prelude::*;

use crate::{Colour, PIXELS};

/// The largest level of red, green and blue in an endpoint, which has 5, 6 and 5 bits for them.
const LEVELS: [f32; 3] = [31.0, 63.0, 31.0];

/// A way to cut the sorted pixels into runs, one for each colour of the palette.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C, align(16))]
pub struct Split {
    /// How many pixels come before each cut. One that is not needed is at 0.
    pub(crate) cuts: [u8; 3],
    /// The steps from one endpoint to the other: 3 in a palette of four colours, and 2 in one of three.
    pub(crate) steps: u8,
    /// They depend only on the cuts, so the tuned kernel takes them from here.
    pub(crate) weights: Weights,
}

impl Split {
    /// All 1,115 that have more than one cluster: 965 for four colours, and 150 for three.
    pub fn all() -> impl Iterator<Item = Self> {
        let from = |first: u8| first..=PIXELS as u8;
        let pairs = move |first: u8| from(first).flat_map(move |a| from(a).map(move |b| (a, b)));
        let of_four =
            from(0).flat_map(move |a| pairs(a).map(move |(b, c)| Self::new([a, b, c], 3)));
        let of_three = pairs(0).map(|(a, b)| Self::new([0, a, b], 2));
        of_four.chain(of_three).filter(|it| it.share_of_start(0) != it.share_of_start(PIXELS - 1))
    }

    fn new(cuts: [u8; 3], steps: u8) -> Self {
        let split = Self { cuts, steps, weights: Weights::default() };
        let shares = (0..PIXELS).map(|rank| split.share_of_start(rank));
        Self { weights: shares.fold(split.weights, Weights::with_pixel), ..split }
    }

    /// How much of the first endpoint is in the colour of the pixel of this rank. The rest is the other.
    #[inline(always)]
    pub(crate) fn share_of_start(self, rank: usize) -> f32 {
        let [a, b, c] = self.cuts.map(|cut| if rank < cut.into() { self.step() } else { 0.0 });
        a + b + c
    }

    /// The share that is lost at each cut.
    #[inline(always)]
    pub(crate) fn step(self) -> f32 {
        if self.steps == 3 { 1.0 / 3.0 } else { 0.5 }
    }
}

/// The matrix of the normal equations: the sums over all pixels of the products of their two shares.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub(crate) struct Weights {
    start_start: f32,
    start_end: f32,
    end_end: f32,
}

impl Weights {
    #[inline(always)]
    pub(crate) fn with_pixel(self, share_of_start: f32) -> Self {
        let share_of_end = 1.0 - share_of_start;
        Self {
            start_start: fma(share_of_start, share_of_start, self.start_start),
            start_end: fma(share_of_start, share_of_end, self.start_end),
            end_end: fma(share_of_end, share_of_end, self.end_end),
        }
    }
}

/// The best endpoints for one split.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    /// As a decoder will see them.
    pub(crate) start: Colour,
    pub(crate) end: Colour,
    /// The squared error, less the sum of the pixels' own squares, which is the same for every split.
    pub(crate) error: f32,
}

impl Fit {
    /// Solves the normal equations for each channel. `towards_start` is the sum of the pixels, each
    /// times its share of the start, and `total` is their plain sum.
    #[inline(always)]
    pub(crate) fn new(weights: Weights, towards_start: Colour, total: Colour) -> Self {
        let Weights { start_start, start_end, end_end } = weights;
        let scale = fast::recip(255.0 * fma(start_start, end_end, -start_end * start_end));
        let inverse = [end_end * scale, -start_end * scale, start_start * scale];

        let mut fit = Self { start: Colour::splat(0.0), end: Colour::splat(0.0), error: 0.0 };
        unroll!(for channel in 0..3 {
            let for_start = towards_start.0[channel];
            let for_end = total.0[channel] - for_start;
            let start = quantise(fma(inverse[0], for_start, inverse[1] * for_end), LEVELS[channel]);
            let end = quantise(fma(inverse[1], for_start, inverse[2] * for_end), LEVELS[channel]);
            fit.start.0[channel] = start;
            fit.end.0[channel] = end;

            // The same sums give the error of the rounded endpoints, with no look at the pixels.
            let by_start = fma(start, start_start, 2.0 * fma(end, start_end, -for_start));
            let by_end = fma(end, end_end, -2.0 * for_end);
            fit.error = fma(start, by_start, fma(end, by_end, fit.error));
        });
        fit
    }
}

/// Rounds a brightness from 0 to 1 to a level from 0 to `levels`, and gives the byte that a decoder
/// makes of that. It repeats the level's highest bits below it, so 31 becomes 255.
#[inline(always)]
fn quantise(brightness: f32, levels: f32) -> f32 {
    // A float this large has no fraction, so adding it rounds. That is faster than a conversion.
    const ROUNDER: f32 = (3 << 22) as f32;
    let level = fma(math::min(math::max(brightness, 0.0), 1.0), levels, ROUNDER) - ROUNDER;

    // With its bits repeated, a level is multiplied by 8.25 or 4.0625 and rounded down.
    let spacing = 256.0 / (levels + 1.0);
    let repeated = fma(level, spacing + spacing * spacing / 256.0, -0.49);
    repeated + ROUNDER - ROUNDER
}

/// The split with the lowest error so far.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub(crate) struct Best {
    pub(crate) error: f32,
    pub(crate) split: u32,
}

impl Best {
    pub(crate) const NONE: Self = Self { error: f32::INFINITY, split: 0 };

    #[inline(always)]
    pub(crate) fn or(self, other: Self) -> Self {
        if other.error < self.error { other } else { self }
    }
}
