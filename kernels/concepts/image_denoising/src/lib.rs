//! Three ways to take noise out of a picture. Each makes a weighted mean of the 7 × 7 pixels around a
//! pixel, and they differ in how they tell which of those show the same thing.
#![no_std]

mod tile;

use filter_pixels::colour::{self, Levels, Pixel};
use simt::ViewMut2d;
use simt::prelude::*;
use simt::texture::Texture;
use tile::Tile;

/// The side of a block, which has a thread for each pixel.
pub const BLOCK: usize = 8;

/// How far the window of neighbours reaches on each side, and how far a patch does.
pub const RADIUS: i32 = 3;

const SIDE: usize = 2 * RADIUS as usize + 1;

/// The pixels in a window or a patch.
pub const AREA: usize = SIDE * SIDE;

/// How a method turns differences into a pixel.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Recipe {
    /// A neighbour's weight falls as e to the power of its squared difference times this.
    pub falloff: f32,
    /// A neighbour that weighs more than this is alike.
    pub least_weight: f32,
    /// With so many of them, the window is smooth. With fewer, it has an edge or a detail.
    pub least_alike: u32,
    /// The share of the noisy pixel that a smooth window keeps. Any other keeps the rest of it.
    pub blend: f32,
    /// 1 to paint smooth windows blue and the others red, in the place of the picture.
    pub diagnoses: u32,
}

/// The picture as it is.
#[kernel]
pub fn copy(picture: Texture<[u8; 4]>, _recipe: Recipe, output: ViewMut2d<Pixel>) {
    store(output, colour::fetch(picture, thread::index_2d().map(u32::cast_signed)));
}

/// K nearest neighbours (KNN): a neighbour counts if its own colour is alike. Noise fools that easily.
#[kernel(max_threads = 64)]
pub fn nearest_neighbours(picture: Texture<[u8; 4]>, recipe: Recipe, output: ViewMut2d<Pixel>) {
    let tile = Tile::load(shared_array![tile::Row; tile::SIDE], picture);
    let own = tile.near_thread([0, 0]);
    let weight = |k| recipe.weight(k, squared_difference(own, tile.near_thread(offset(k))) as f32);
    store(output, recipe.mean(tile, weight));
}

/// Non-local means (NLM): a neighbour counts if the whole patch around it is alike.
#[kernel(max_threads = 64)]
pub fn non_local_means(picture: Texture<[u8; 4]>, recipe: Recipe, output: ViewMut2d<Pixel>) {
    let tile = Tile::load(shared_array![tile::Row; tile::SIDE], picture);
    // The thread's own patch is compared 49 times, so it stays in registers.
    let mut own = [Pixel::default(); AREA];
    unroll!(for j in 0..AREA {
        own[j] = tile.near_thread(offset(j));
    });
    let weight = |k| {
        let other = tile.moved(offset(k));
        let mut difference = 0;
        unroll!(for j in 0..AREA {
            difference += squared_difference(own[j], other.near_thread(offset(j)));
        });
        recipe.weight(k, difference as f32)
    };
    store(output, recipe.mean(tile, weight));
}

/// Quick NLM: the block's pixels are one patch, and share its weights. A thread works out one, not 49.
#[kernel(max_threads = 64)]
pub fn quick_non_local_means(picture: Texture<[u8; 4]>, recipe: Recipe, output: ViewMut2d<Pixel>) {
    const PIXELS: usize = BLOCK * BLOCK;
    let tile = Tile::load(shared_array![tile::Row; tile::SIDE], picture);
    let weights = shared_array![f32; AREA];

    let k = thread::thread_idx_y() as usize * BLOCK + thread::thread_idx_x() as usize;
    if k < AREA {
        let other = tile.moved(offset(k));
        let mut difference = 0;
        unroll!(for j in 0..PIXELS {
            let place = [(j % BLOCK) as i32, (j / BLOCK) as i32];
            difference += squared_difference(tile.get(place), other.get(place));
        });
        // Scaled to a patch of 7 × 7, so that one strength serves both forms.
        weights.set(k, recipe.weight(k, difference as f32 * (AREA as f32 / PIXELS as f32)));
    }
    thread::sync_threads();
    store(output, recipe.mean(tile, |k| weights.get(k)));
}

impl Recipe {
    /// The weight of neighbour number `k`. Those that are further off count a little less.
    #[inline(always)]
    fn weight(self, k: usize, difference: f32) -> f32 {
        let [right, down] = offset(k);
        let distance = (right * right + down * down) as f32 * (1.0 / AREA as f32);
        math::fast::exp(math::fma(self.falloff, difference, -distance))
    }

    /// The thread's result, from the `weight` of each of its neighbours.
    #[inline(always)]
    fn mean(self, tile: Tile, weight: impl Fn(usize) -> f32) -> Levels {
        let mut sum = Levels::splat(0.0);
        let mut total_weight = 0.0;
        let mut alike = 0;
        for k in 0..AREA {
            let weight = weight(k);
            sum = colour::unpack(tile.near_thread(offset(k))).mul_add(weight, sum);
            total_weight += weight;
            alike += u32::from(weight > self.least_weight);
        }

        let is_smooth = alike >= self.least_alike;
        if self.diagnoses == 1 {
            return if is_smooth {
                Levels::new(0.0, 0.0, 255.0)
            } else {
                Levels::new(255.0, 0.0, 0.0)
            };
        }
        let mean = sum / total_weight;
        let kept = if is_smooth { self.blend } else { 1.0 - self.blend };
        (colour::unpack(tile.near_thread([0, 0])) - mean).mul_add(kept, mean)
    }
}

/// Where pixel number `k` of a window is, from its middle.
#[inline(always)]
fn offset(k: usize) -> [i32; 2] {
    let k = k as u32;
    [(k % SIDE as u32) as i32 - RADIUS, (k / SIDE as u32) as i32 - RADIUS]
}

/// The square of the distance between two colours. One instruction subtracts all their channels.
#[inline(always)]
fn squared_difference(one: Pixel, other: Pixel) -> u32 {
    let [red, green, blue, _] = one.abs_diff(other).0;
    u32::from(red).pow(2) + u32::from(green).pow(2) + u32::from(blue).pow(2)
}

#[inline(always)]
fn store(output: ViewMut2d<Pixel>, levels: Levels) {
    let place = thread::index_2d();
    if output.contains(place) {
        output.set(place, colour::pack(levels));
    }
}
