//! A block's pixels in shared memory, with all that their neighbours' patches reach.

use filter_pixels::colour::{self, Pixel};
use simt::prelude::*;
use simt::texture::Texture;

use crate::{BLOCK, RADIUS};

/// The border around the block's own pixels.
const HALO: i32 = 2 * RADIUS;

/// The tile's width and height.
pub(crate) const SIDE: usize = BLOCK + 2 * HALO as usize;

/// A warp reads eight pixels from each of four rows. With rows of 24, those are in 32 different banks.
pub(crate) type Row = [Pixel; 24];

#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pixels: Shared<Row>,
    /// Where the place (0, 0) is in them.
    origin: [i32; 2],
}

impl Tile {
    /// Fills `pixels` with all threads of the block, and waits for them. Its origin is their first pixel.
    #[inline(always)]
    pub(crate) fn load(pixels: Shared<Row>, picture: Texture<[u8; 4]>) -> Self {
        let left = thread::block_idx_x() as i32 * BLOCK as i32 - HALO;
        let top = thread::block_idx_y() as i32 * BLOCK as i32 - HALO;
        for row in (thread::thread_idx_y()..SIDE as u32).step_by(BLOCK) {
            for column in (thread::thread_idx_x()..SIDE as u32).step_by(BLOCK) {
                let levels = colour::fetch(picture, [left + column as i32, top + row as i32]);
                pixels.row(row).set(column, colour::pack(levels));
            }
        }
        thread::sync_threads();
        Self { pixels, origin: [HALO; 2] }
    }

    /// The same pixels, with another origin.
    #[inline(always)]
    pub(crate) fn moved(self, [right, down]: [i32; 2]) -> Self {
        Self { origin: [self.origin[0] + right, self.origin[1] + down], ..self }
    }

    #[inline(always)]
    pub(crate) fn get(self, place: [i32; 2]) -> Pixel {
        let [column, row] = self.moved(place).origin;
        self.pixels.row(row).get(column)
    }

    /// The pixel that is this far from the thread's own.
    #[inline(always)]
    pub(crate) fn near_thread(self, offset: [i32; 2]) -> Pixel {
        self.moved([thread::thread_idx_x() as i32, thread::thread_idx_y() as i32]).get(offset)
    }
}
