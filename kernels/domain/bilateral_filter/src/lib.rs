//! The bilateral filter: a Gaussian blur in which a neighbour counts less, the more its colour differs.
//!
//! The weights depend on the pixels, so it cannot be split into a pass across and one down.
#![no_std]

use filter_pixels::colour::{self, Levels, Pixel};
use simt::prelude::*;
use simt::texture::Texture;
use simt::{View2d, ViewMut2d};

/// How far the filter can reach on each side.
pub const LARGEST_RADIUS: u32 = 25;

simt::constant! {
    /// The weight for each distance along one axis. A warp's lanes all read the same one, which constant
    /// memory broadcasts.
    pub static GAUSSIAN: [f32; LARGEST_RADIUS as usize + 1];
}

/// One pass, with a thread for each pixel.
///
/// A neighbour whose levels are at a distance `d` has its weight multiplied by `2^(falloff * d²)`.
#[kernel]
pub fn smooth(picture: Texture<[u8; 4]>, radius: i32, falloff: f32, output: ViewMut2d<Pixel>) {
    let place @ [x, y] = thread::index_2d().map(u32::cast_signed);
    if !output.contains(place) {
        return;
    }
    let own = colour::fetch(picture, place);
    let mut sum = Levels::splat(0.0);
    let mut total_weight = 0.0;
    for down in -radius..radius + 1 {
        let row_weight = GAUSSIAN.view().get(down.unsigned_abs());
        for right in -radius..radius + 1 {
            let neighbour = colour::fetch(picture, [x + right, y + down]);
            let nearness = row_weight * GAUSSIAN.view().get(right.unsigned_abs());
            let likeness = math::fast::exp2(falloff * (neighbour - own).length_squared());
            let weight = nearness * likeness;
            sum = neighbour.mul_add(weight, sum);
            total_weight += weight;
        }
    }
    // The pixel's own weight is 1, so the total is never 0.
    output.set(place, colour::pack(sum / total_weight));
}

/// Copies one pass's result into the pitched rows that the next reads. `to` is as wide as the pitch.
#[kernel]
pub fn copy_back(from: View2d<Pixel>, to: ViewMut2d<[u8; 4]>) {
    let place = thread::index_2d();
    if from.contains(place) {
        to.set(place, from.get(place).0);
    }
}
