//! Takes a picture apart into planes of floats, transposes those, and puts it together again.
//!
//! Floats keep a derivative's negative half between the passes, which bytes would cut off.

use filter_pixels::colour::{self, Levels, Pixel};
use simt::prelude::*;
use simt::{View2d, View3d, ViewMut2d, ViewMut3d};

/// The side of the square that a block transposes.
const TILE: usize = 32;

/// The rows of threads in that block. Each thread moves `TILE / ROWS` levels.
const ROWS: usize = 8;

/// A plane for each of red, green and blue.
#[kernel]
pub fn split(picture: View2d<Pixel>, planes: ViewMut3d<f32>) {
    let place @ [x, y] = thread::index_2d();
    if picture.contains(place) {
        let levels = colour::unpack(picture.get(place)).to_array();
        unroll!(for plane in 0..3 {
            planes.set([x, y, plane as u32], levels[plane]);
        });
    }
}

/// The reverse, with each level times `contrast` and added to `zero`.
#[kernel]
pub fn paint(planes: View3d<f32>, contrast: f32, zero: f32, picture: ViewMut2d<Pixel>) {
    let place @ [x, y] = thread::index_2d();
    if picture.contains(place) {
        let level = |plane: u32| math::fma(planes.get([x, y, plane]), contrast, zero);
        picture.set(place, colour::pack(Levels::new(level(0), level(1), level(2))));
    }
}

/// The launch of [`transpose`] for an input of this size.
pub fn transpose_launch([width, height, planes]: [usize; 3]) -> LaunchConfig {
    let grid = (width.div_ceil(TILE) as u32, height.div_ceil(TILE) as u32, planes as u32);
    LaunchConfig::new(grid, (TILE as u32, ROWS as u32))
}

/// Swaps each plane's rows and columns. A tile in shared memory lets a warp both load and store a row.
#[kernel]
pub fn transpose(input: View3d<f32>, output: ViewMut3d<f32>) {
    // With one more in each row, a column of the tile lies in 32 different banks.
    let tile = shared_array![[f32; TILE + 1]; TILE];
    let left = thread::block_idx_x() * TILE as u32;
    let top = thread::block_idx_y() * TILE as u32;
    let plane = thread::block_idx_z();
    let lane = thread::thread_idx_x();
    let line = |turn: usize| (turn * ROWS) as u32 + thread::thread_idx_y();

    unroll!(for turn in 0..{ TILE / ROWS } {
        let place = [left + lane, top + line(turn), plane];
        if input.contains(place) {
            tile.row(line(turn)).set(lane, input.get(place));
        }
    });
    thread::sync_threads();
    unroll!(for turn in 0..{ TILE / ROWS } {
        let place = [top + lane, left + line(turn), plane];
        if output.contains(place) {
            output.set(place, tile.row(lane).get(line(turn)));
        }
    });
}
