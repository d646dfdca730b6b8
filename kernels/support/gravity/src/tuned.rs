//! The step with register blocking: a thread moves several bodies, for one read of each source.
//!
//! That alone would leave too few threads to fill a GPU. So all the warps of a block take the same
//! bodies, each sums the pull of its own part of the sources, and the block adds those sums up.

use simt::prelude::*;
use simt::vector::Vec3;

use crate::{Real, Step, pull};

/// The threads of a block.
pub const THREADS: usize = 256;

/// The bodies of a thread.
const EACH: usize = 4;

const LANES: usize = 32;
const WARPS: usize = THREADS / LANES;

/// The bodies that a block moves, and the sources that a warp sums at a time.
pub const BODIES: usize = EACH * LANES;

/// The length of the shared array. It holds a tile of sources, and in the end each warp's sums.
pub const TILE: usize = WARPS * BODIES;

/// The sources in one pass of the inner loop.
const UNROLLED: usize = 8;

/// The launch that moves this many bodies.
pub fn config(bodies: usize) -> LaunchConfig {
    LaunchConfig::new(bodies.div_ceil(BODIES) as u32, THREADS as u32)
}

/// One block's part of the step. `tile` has [`TILE`] elements.
#[inline(always)]
pub fn step<T: Real>(step: Step<T>, tile: Shared<Vec4<T>>) {
    let slot = thread::thread_idx_x() as usize % THREADS;
    let lane = slot % LANES;
    let first_own = thread::block_idx_x() as usize * BODIES;
    // This warp's part of the tile.
    let offset = slot / LANES * BODIES;
    let part = tile.slice(offset..offset + BODIES);
    let softening_squared = step.rules.softening_squared();

    let zero = Vec3::splat(T::default());
    let mut places = [zero; EACH];
    let mut totals = [zero; EACH];
    unroll!(for k in 0..EACH {
        places[k] = step.body(step.first + first_own + k * LANES + lane).truncate();
    });

    // A warp reads only what it has loaded itself, so it never waits for the others.
    let mut start = offset;
    while start < step.bodies.len() {
        unroll!(for k in 0..EACH {
            part.set(k * LANES + lane, step.body(start + k * LANES + lane));
        });
        warp::sync_warp(u32::MAX);
        let mut sums = [zero; EACH];
        for pass in 0..BODIES / UNROLLED {
            unroll!(for i in 0..UNROLLED {
                let source = part.get(pass * UNROLLED + i);
                unroll!(for k in 0..EACH {
                    sums[k] = pull(sums[k], places[k], source, softening_squared);
                });
            });
        }
        unroll!(for k in 0..EACH {
            totals[k] += sums[k];
        });
        warp::sync_warp(u32::MAX);
        start += TILE;
    }

    unroll!(for k in 0..EACH {
        part.set(k * LANES + lane, totals[k].extend(T::default()));
    });
    thread::sync_threads();
    if slot < BODIES {
        let parts = (0..WARPS).map(|warp| tile.get(warp * BODIES + slot).truncate());
        step.finish(first_own + slot, parts.fold(zero, |sum, part| sum + part));
    }
}
