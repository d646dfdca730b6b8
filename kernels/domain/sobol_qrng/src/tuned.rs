//! One XOR for each value, and four values to a store.
//!
//! The sequence is linear: point `a ^ b` is the XOR of points `a` and `b`. An index here has four parts
//! with no bits in common: the tile, the row in the tile, the thread, and the place in a quad of four.
//! Rows and places are known to the compiler, so their points are a few registers.

use simt::prelude::*;

use crate::{Directions, THREADS, gray_code, own_row, to_float};

/// The values that a block of [`generate_quads`] writes.
pub const TILE: usize = ROWS * ROW;

const ROWS: usize = 16;
const ROW: usize = 4 * THREADS as usize;

/// As [`generate_each`](crate::generate_each), with a block for each tile.
#[kernel(max_threads = THREADS)]
pub fn generate_quads(table: View<Directions>, points: u32, output: ViewMut<f32>) {
    let in_memory = table.row(thread::block_idx_y());
    let mut directions = [0; 32];
    unroll!(for bit in 0..32 {
        directions[bit] = in_memory.get(bit);
    });

    let values = own_row(output, points);
    let first = thread::block_idx_x() as usize * TILE + 4 * thread::thread_idx_x() as usize;
    let start = coordinate(first, &directions);
    let quad_in = |row: usize| {
        let mut quad = [0.0; 4];
        unroll!(for place in 0..4 {
            quad[place] = to_float(start ^ coordinate(row * ROW + place, &directions));
        });
        quad
    };

    match values.cast::<Vec4<f32>>() {
        Some(quads) if points.is_multiple_of(4) => unroll!(for row in 0..ROWS {
            let index = first / 4 + row * THREADS as usize;
            if index < quads.len() {
                quads.set(index, Vec4(quad_in(row)));
            }
        }),
        // Most dimensions then start off a 16-byte boundary.
        _ => unroll!(for row in 0..ROWS {
            let quad = quad_in(row);
            unroll!(for place in 0..4 {
                let index = first + row * ROW + place;
                if index < values.len() {
                    values.set(index, quad[place]);
                }
            });
        }),
    }
}

/// With no loop, so that the direction numbers stay in registers and a constant `index` folds away.
#[inline(always)]
fn coordinate(index: usize, directions: &Directions) -> u32 {
    let bits = gray_code(index as u32);
    let mut sum = 0;
    unroll!(for bit in 0..32 {
        if bits >> bit & 1 == 1 {
            sum ^= directions[bit];
        }
    });
    sum
}
