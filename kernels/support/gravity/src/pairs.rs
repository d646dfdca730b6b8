//! The step by Newton's third law: one distance and one root serve both pulls of a pair.
//!
//! That is 17 instructions for two interactions, where the other kernels take 26. The price is that
//! many blocks add to each body's acceleration. They do so with atomics, in no fixed order, so the last
//! bits differ from run to run.
//!
//! A block is one warp, and takes one pair of tiles. One tile stays in its registers. The other comes
//! 32 bodies at a time, which go round the lanes and collect their own pulls on the way.

use simt::Atomic;
use simt::prelude::*;
use simt::vector::Vec3;

use crate::{Real, Rules, Step, body_or_nothing, inverse_distance};

/// The bodies in a thread's registers.
const EACH: usize = 8;

const LANES: usize = 32;

/// The bodies of a tile.
pub const TILE: usize = EACH * LANES;

/// The length of the shared array. It holds 32 bodies twice over, so that no index has to wrap round.
pub const RING: usize = 2 * LANES;

/// The turns in one pass of the inner loop. With more, `f64` runs out of registers.
const UNROLLED: usize = 2;

/// The launch of [`sum`] for this many bodies. With the tiles in a circle, block (x, y) takes tile x and
/// the tile y places further on. Going halfway round reaches every pair.
pub fn config(bodies: usize) -> LaunchConfig {
    let tiles = bodies.div_ceil(TILE) as u32;
    LaunchConfig::new((tiles, tiles / 2 + 1), LANES as u32)
}

/// Adds one block's pulls to `sums`, which starts at zero. It has x for every body, then y, and then z.
#[inline(always)]
pub fn sum<T: Real + Atomic>(
    bodies: View<Vec4<T>>,
    rules: Rules,
    sums: ViewMut<T>,
    ring: Shared<Vec4<T>>,
) {
    let tiles = thread::grid_dim_x();
    let own_tile = thread::block_idx_x();
    let gap = thread::block_idx_y();
    // Two tiles that face each other across the circle would otherwise meet twice.
    if 2 * gap == tiles && own_tile >= gap {
        return;
    }
    let lane = thread::thread_idx_x() as usize % LANES;
    let first_own = own_tile as usize * TILE + lane;
    let first_guest = ((own_tile + gap) % tiles) as usize * TILE;
    let softening_squared = rules.softening_squared();

    let zero = Vec3::splat(T::default());
    let mut own = [zero.extend(T::default()); EACH];
    let mut on_own = [zero; EACH];
    unroll!(for k in 0..EACH {
        own[k] = body_or_nothing(bodies, first_own + k * LANES);
    });

    for start in (first_guest..bodies.len().min(first_guest + TILE)).step_by(LANES) {
        let loaded = body_or_nothing(bodies, start + lane);
        ring.set(lane, loaded);
        ring.set(lane + LANES, loaded);
        warp::sync_warp(u32::MAX);

        // In each turn a lane meets the guest that the lane above it has just met, and takes over its sum.
        let mut on_guest = zero;
        for pass in 0..LANES / UNROLLED {
            unroll!(for turn in 0..UNROLLED {
                let guest = ring.get(lane + pass * UNROLLED + turn);
                unroll!(for k in 0..EACH {
                    let way = guest.truncate() - own[k].truncate();
                    let inverse = inverse_distance(way, softening_squared);
                    let cubed = inverse * inverse * inverse;
                    on_own[k] = way.mul_add(guest.w * cubed, on_own[k]);
                    on_guest = way.mul_add(-own[k].w * cubed, on_guest);
                });
                on_guest = warp::shuffle_idx(u32::MAX, on_guest, lane as u32 + 1, LANES as u32);
            });
        }
        // A tile that meets itself has each pair both ways round already.
        if gap > 0 {
            add(sums, bodies.len(), start + lane, on_guest);
        }
        warp::sync_warp(u32::MAX);
    }

    unroll!(for k in 0..EACH {
        add(sums, bodies.len(), first_own + k * LANES, on_own[k]);
    });
}

/// With x, y and z apart, each atomic of a warp goes to consecutive addresses.
#[inline(always)]
fn add<T: Real + Atomic>(sums: ViewMut<T>, count: usize, body: usize, pull: Vec3<T>) {
    if body < count {
        sums.atomic_add(body, pull.x);
        sums.atomic_add(count + body, pull.y);
        sums.atomic_add(2 * count + body, pull.z);
    }
}

/// Each thread moves one body of the share, by the acceleration that [`sum`] has left in `sums`.
#[inline(always)]
pub fn finish<T: Real>(step: Step<T>, sums: View<T>) {
    let own = thread::index_1d();
    if own < step.moved.len() {
        let along = |axis: usize| sums.get(axis * step.bodies.len() + step.first + own);
        step.finish(own, Vec3::new(along(0), along(1), along(2)));
    }
}
