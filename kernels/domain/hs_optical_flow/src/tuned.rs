//! Several Jacobi steps in one launch.
//!
//! One step takes less time than it takes to launch it, above all on the pyramid's small levels. This
//! is *temporal blocking*: a block loads its tile with a wide border, the *halo*, and iterates in shared
//! memory. Each step spoils one more ring of the halo, whose neighbours are missing, and when the halo
//! is used up the block stores the middle. Neighbouring blocks repeat some work, and never wait for each other.

use simt::prelude::*;
use simt::{View2d, ViewMut2d};

use crate::{Derivatives, Equation, Flow, size_of_field};

/// The side of a block of [`jacobi_steps`], and of the tile that it loads.
pub const SIDE: u32 = 32;
/// The width of the halo, and so the most steps in a launch.
pub const MOST_STEPS: u32 = 8;
/// The side of the square that a block stores.
pub const INNER: u32 = SIDE - 2 * MOST_STEPS;

/// The same bits as this many launches of [`jacobi_step`](crate::jacobi_step).
#[kernel(max_threads = SIDE * SIDE, min_blocks = 2)]
pub fn jacobi_steps(
    derivatives: View2d<Derivatives>,
    alpha: f32,
    steps: u32,
    old: View2d<Flow>,
    new: ViewMut2d<Flow>,
) {
    // Steps write the two tiles in turn, so one barrier in each is enough.
    let tiles = shared_array![[Flow; (SIDE * SIDE) as usize]; 2];
    let [width, height] = size_of_field(new);
    let (column, row) = (thread::thread_idx_x() % SIDE, thread::thread_idx_y() % SIDE);
    let x = (thread::block_idx_x() * INNER + column).wrapping_sub(MOST_STEPS);
    let y = (thread::block_idx_y() * INNER + row).wrapping_sub(MOST_STEPS);
    if x >= width || y >= height {
        return;
    }

    let own = row * SIDE + column;
    let left = own - u32::from(column > 0 && x > 0);
    let right = own + u32::from(column + 1 < SIDE && x + 1 < width);
    let above = own - SIDE * u32::from(row > 0 && y > 0);
    let below = own + SIDE * u32::from(row + 1 < SIDE && y + 1 < height);

    let equation = Equation::new(derivatives.get([x, y]), alpha);
    let mut flow = old.get([x, y]);
    unroll!(for step in 0..{ MOST_STEPS as usize } {
        if step < steps as usize {
            let tile = tiles.row(step % 2);
            tile.set(own, flow);
            thread::sync_threads();
            flow = equation.solve([tile.get(left), tile.get(right), tile.get(above), tile.get(below)]);
        }
    });

    let middle = MOST_STEPS..MOST_STEPS + INNER;
    if middle.contains(&column) && middle.contains(&row) {
        new.set([x, y], flow);
    }
}
