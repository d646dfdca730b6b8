//! Kernels that filter a grey picture with two functions, which they pick from tables at run time.
//!
//! A function's address on the host means nothing on a GPU, so a launch passes an index. The compiler
//! cannot know it, so each call is *indirect*: through a register, and never inlined.
#![no_std]

use filter_pixels::grey::{self, Neighbours};
use filter_pixels::tile;
use simt::ViewMut2d;
use simt::prelude::*;
use simt::simd::U8x4;
use simt::texture::Texture;

/// Three pixels side by side, and a 0. A word is passed in a register, and a 3 × 3 array through memory.
type Row = U8x4;

/// Makes a level from the three rows of a pixel's neighbourhood.
type BlockOp = fn(Row, Row, Row) -> u32;

/// Changes one level. It is also given the threshold.
type PointOp = fn(u8, u8) -> u8;

/// These tables are in the device's memory, and hold the device's addresses.
static BLOCK_OPS: [BlockOp; 2] = [sobel_block, box_block];

/// `None` is a null pointer, which Rust lets nobody call.
static POINT_OPS: [Option<PointOp>; 3] = [Some(threshold_point), None, Some(negative_point)];

fn sobel_block(above: Row, level: Row, below: Row) -> u32 {
    let pixels = |U8x4([left, middle, right, _]): Row| [left, middle, right];
    grey::sobel([pixels(above), pixels(level), pixels(below)])
}

fn box_block(above: Row, level: Row, below: Row) -> u32 {
    let sum = |U8x4([a, b, c, _]): Row| u32::from(a) + u32::from(b) + u32::from(c);
    (sum(above) + sum(level) + sum(below)) / 9
}

fn threshold_point(level: u8, threshold: u8) -> u8 {
    if level > threshold { u8::MAX } else { 0 }
}

fn negative_point(level: u8, _threshold: u8) -> u8 {
    u8::MAX - level
}

/// What to do to each pixel. An index that is past its table's end fails the launch.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Recipe {
    /// 0 for the Sobel operator, or 1 for the mean of the box.
    pub block_op: u32,
    /// What its result is multiplied by.
    pub brightness: f32,
    /// 0 for a threshold, 1 for nothing, or 2 for the negative.
    pub point_op: u32,
    /// The brightest level that the threshold makes black.
    pub threshold: u32,
}

impl Recipe {
    /// Loads the two pointers, once for all of a thread's pixels.
    ///
    /// All lanes of a warp get the same ones. If they differed, the warp would take each call in turn.
    #[inline(always)]
    fn look_up(self) -> impl Fn(Neighbours) -> u8 {
        // Indexing with `[]` would bring in `core::fmt` for its message, as more possible callees.
        let Some(&block_op) = BLOCK_OPS.get(self.block_op as usize) else {
            panic!("there is no such block operation")
        };
        let Some(&point_op) = POINT_OPS.get(self.point_op as usize) else {
            panic!("there is no such point operation")
        };
        move |[above, level, below]| {
            let row = |[left, middle, right]: [u8; 3]| U8x4([left, middle, right, 0]);
            let level = block_op(row(above), row(level), row(below));
            let level = grey::brighten(level, self.brightness);
            point_op.map_or(level, |point_op| point_op(level, self.threshold as u8))
        }
    }
}

/// The picture itself, with only the recipe's brightness and no call.
#[kernel]
pub fn copy(picture: Texture<u8>, recipe: Recipe, output: ViewMut2d<u8>) {
    let place = thread::index_2d().map(u32::cast_signed);
    if output.contains(place) {
        output.set(place, grey::brighten(grey::fetch(picture, place).into(), recipe.brightness));
    }
}

/// A thread for each pixel, which fetches its neighbours.
#[kernel]
pub fn filter_from_texture(picture: Texture<u8>, recipe: Recipe, output: ViewMut2d<u8>) {
    let filter = recipe.look_up();
    let place = thread::index_2d().map(u32::cast_signed);
    if output.contains(place) {
        output.set(place, filter(grey::fetch_neighbours(picture, place)));
    }
}

/// A block for each tile in shared memory. Its launch is [`tile::launch`].
#[kernel]
pub fn filter_from_tiles(picture: Texture<u8>, recipe: Recipe, output: ViewMut2d<u8>) {
    let pixels = shared_array![tile::Row; tile::ROWS];
    tile::load(pixels, picture);
    thread::sync_threads();
    tile::store_four(output, tile::filter_four(pixels, recipe.look_up()));
}
