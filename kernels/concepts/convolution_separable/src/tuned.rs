//! Both passes, with about one load for every ten multiplications.
//!
//! The tiled kernel reads shared memory once for each multiplication, and that is its limit. This is
//! *register blocking*: a thread computes many neighbouring pixels, so a value that it has loaded into a
//! register is used up to 17 times.

use simt::prelude::*;

use crate::{RADIUS, Size, reach, weigh};

/// The size of a block of [`filter_strips`]: a thread for each column that it loads.
pub const STRIP_THREADS: u32 = 256;

/// The pixels that a block of [`filter_strips`] computes.
pub const STRIP: Size = Size { width: STRIP_THREADS - 2 * RADIUS as u32, height: ROWS as u32 };

const ROWS: usize = 32;
const LOADED_ROWS: usize = ROWS + 2 * RADIUS;
const COLUMNS: usize = STRIP_THREADS as usize;

/// As [`filter_tiles`](crate::filter_tiles).
#[kernel(max_threads = STRIP_THREADS, min_blocks = 4)]
pub fn filter_strips(input: View<f32>, size: Size, output: ViewMut<f32>) {
    let filtered = shared_array![[f32; COLUMNS]; ROWS];
    let (left, top) = (thread::block_idx_x() * STRIP.width, thread::block_idx_y() * STRIP.height);
    let t = thread::thread_idx_x() as usize % COLUMNS;

    // Down: a thread has a column in its registers, and the warp's loads are coalesced along the row.
    let column = load_column(input, size, reach(left, t), reach(top, 0));
    unroll!(for y in 0..ROWS {
        filtered.row(y).set(t, weigh(|tap| column[y + tap]));
    });
    thread::sync_threads();

    // Across: a thread computes four neighbours, a quad, from five 16-byte loads, in every fourth row.
    let quad = t % (COLUMNS / 4);
    let first_row = t / (COLUMNS / 4);
    if quad >= STRIP.width as usize / 4 {
        return;
    }
    let Some(quads) = filtered.cast::<[Vec4<f32>; COLUMNS / 4]>() else { return };
    unroll!(for k in 0..{ ROWS / 4 } {
        let y = first_row + 4 * k;
        let window = [0, 1, 2, 3, 4].map(|next| quads.row(y).get(quad + next).0);
        let mut pixels = [0.0; 4];
        unroll!(for x in 0..4 {
            pixels[x] = weigh(|tap| window[(x + tap) / 4][(x + tap) % 4]);
        });
        store_four(output, size, left + 4 * quad as u32, top + y as u32, pixels);
    });
}

/// The pixels of column `x`, from row `top` down. Those outside the image are zero.
#[inline(always)]
fn load_column(input: View<f32>, size: Size, x: u32, top: u32) -> [f32; LOADED_ROWS] {
    let mut column = [0.0; LOADED_ROWS];
    let width = size.width as usize;
    // This one bounds check covers every load below.
    let input = input.slice(0..width * size.height as usize);
    if let Some(mut next) = size.index(x, top)
        && size.height - top >= LOADED_ROWS as u32
    {
        // Away from the edges, all the loads can start at once, with no test between them.
        unroll!(for y in 0..LOADED_ROWS {
            // SAFETY: the first and the last of these rows are in the image, so those between are too.
            // `slice` has checked that `input` holds the whole image.
            column[y] = unsafe { input.get_unchecked(next) };
            next += width;
        });
    } else {
        unroll!(for y in 0..LOADED_ROWS {
            // SAFETY: `index` gives only pixels inside the image, all of which `input` holds.
            column[y] = size
                .index(x, top.wrapping_add(y as u32))
                .map_or(0.0, |i| unsafe { input.get_unchecked(i) });
        });
    }
    column
}

/// One 16-byte store if the pixels are all inside and aligned for it.
#[inline(always)]
fn store_four(output: ViewMut<f32>, size: Size, x: u32, y: u32, pixels: [f32; 4]) {
    let Some(first) = size.index(x, y) else { return };
    let places = output.slice(first..first + (size.width - x).min(4) as usize);
    match places.cast::<Vec4<f32>>() {
        Some(quad) if !quad.is_empty() => quad.set(0, Vec4(pixels)),
        _ => unroll!(for k in 0..4 {
            if k < places.len() {
                places.set(k, pixels[k]);
            }
        }),
    }
}
