//! The tuned kernel: software pipelining, so that the tensor cores never wait for memory.
//!
//! Two pipelines feed them. While a block multiplies one slice of the depth, `cp.async` fetches the next
//! ones into a ring buffer of stages in shared memory. While a warp does one step, it loads the next
//! step's fragments into other registers, which is double buffering.

use simt::Pipeline;
use simt::mma::{Input, Swizzled};
use simt::prelude::*;

use crate::tile::{STEPS, Tile};
use crate::{Product, Shape};

/// More slices in flight than this gain nothing.
const MOST_STAGES: usize = 4;

/// The launch for [`pipelined`], with as long a ring as `most_shared_bytes` allows. It needs two slices,
/// which is 96 KiB, and which every GPU from sm_80 on has.
pub fn pipelined_config<T: Input, const WIDE: usize>(
    shape: Shape,
    most_shared_bytes: u32,
) -> LaunchConfig {
    Tile::<T, WIDE>::config(
        shape,
        (most_shared_bytes as usize / Tile::<T, WIDE>::SLICE_BYTES).clamp(2, MOST_STAGES),
    )
}

/// Computes a block's tile.
#[inline(always)]
pub fn pipelined<T: Input, const WIDE: usize>(product: Product<T>) {
    let mut tile = Tile::<T, WIDE>::new(product);
    let mut copies = Pipeline::default();
    let lines = Tile::<T, WIDE>::LINES;
    let ring = Swizzled::new(shared::dynamic());
    let stages =
        (ring.chunks().len() / (lines * Swizzled::<T>::CHUNKS)).clamp(2, MOST_STAGES) as u32;
    let stage = |number: u32| ring.lines(number as usize * lines, lines);

    // The prologue: start to fill every stage but one.
    for slice in 0..stages - 1 {
        unroll!(for part in 0..{ STEPS - 1 } {
            fetch(&tile, &mut copies, stage(slice), slice, part);
        });
    }
    wait_for_oldest(&mut copies, stages);
    let mut reading = stage(0);
    let mut writing = stage(stages - 1);
    let mut oldest = 0;
    let mut fragments = tile.load(reading, 0);

    for slice in 0..tile.slices() {
        // The copies are spread between the steps, which hides the time that they take to issue.
        unroll!(for step in 0..{ STEPS - 1 } {
            let next = tile.load(reading, step + 1);
            fetch(&tile, &mut copies, writing, slice + stages - 1, step);
            tile.multiply(&fragments);
            fragments = next;
        });
        // This one barrier says both that the next slice has landed and that this one may be overwritten.
        wait_for_oldest(&mut copies, stages);
        oldest = if oldest + 1 == stages { 0 } else { oldest + 1 };
        writing = reading;
        reading = stage(oldest);
        let next = tile.load(reading, 0);
        tile.multiply(&fragments);
        fragments = next;
    }
    copies.wait::<0>();
    tile.finish();
}

/// Starts a third of this thread's copies of `slice`, and with the last third commits them as a group.
///
/// Past the end it fetches the last slice again. That is cheaper than a branch in the loop.
#[inline(always)]
fn fetch<T: Input, const WIDE: usize>(
    tile: &Tile<T, WIDE>,
    copies: &mut Pipeline,
    to: Swizzled<T>,
    slice: u32,
    part: usize,
) {
    let slice = slice.min(tile.slices() - 1);
    unroll!(for turn in 0..4 {
        let number = turn * (STEPS - 1) + part;
        if number < Tile::<T, WIDE>::COPIES {
            let (factor, index) = tile.chunk(slice, number);
            let (lines, place) = Tile::<T, WIDE>::place(to, number);
            // SAFETY: the place is in those lines, and `Tile::new` has cut each factor to all of the
            // tile's lines, which this slice is a part of.
            unsafe { copies.copy_unchecked(lines, place, factor, index) };
        }
    });
    if part == STEPS - 2 {
        copies.commit();
    }
}

/// Waits until the whole block's copies of the oldest slice in flight have landed.
#[inline(always)]
fn wait_for_oldest(copies: &mut Pipeline, stages: u32) {
    match stages {
        2 => copies.wait::<0>(),
        3 => copies.wait::<1>(),
        _ => copies.wait::<2>(),
    }
    thread::sync_threads();
}
