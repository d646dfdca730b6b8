//! The first step from a plain kernel: a block fetches each slice of its factors once, for all its warps.

use simt::mma::{Input, Swizzled};
use simt::prelude::*;

use crate::tile::{STEPS, Tile};
use crate::{Product, Shape};

/// The launch for [`staged`].
pub fn staged_config<T: Input, const WIDE: usize>(shape: Shape) -> LaunchConfig {
    Tile::<T, WIDE>::config(shape, 1)
}

/// Computes a block's tile through shared memory. The tensor cores stand idle during each fetch.
#[inline(always)]
pub fn staged<T: Input, const WIDE: usize>(product: Product<T>) {
    let mut tile = Tile::<T, WIDE>::new(product);
    let buffer = Swizzled::new(shared::dynamic()).lines(0, Tile::<T, WIDE>::LINES);
    for slice in 0..tile.slices() {
        // A store waits for its load, so four loads go first and wait together.
        for first in (0..Tile::<T, WIDE>::COPIES).step_by(4) {
            let fetch = |number| {
                let (factor, index) = tile.chunk(slice, first + number);
                factor.get(index)
            };
            let chunks = [fetch(0), fetch(1), fetch(2), fetch(3)];
            unroll!(for number in 0..4 {
                let (lines, place) = Tile::<T, WIDE>::place(buffer, first + number);
                lines.set(place, chunks[number]);
            });
        }
        thread::sync_threads();
        unroll!(for step in 0..STEPS {
            tile.multiply(&tile.load(buffer, step));
        });
        thread::sync_threads();
    }
    tile.finish();
}
