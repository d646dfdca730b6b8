//! Sixteen steps between barriers, in registers, with one instruction for each node.
//!
//! This is *temporal blocking*. A node depends only on the 17 nodes that it can reach in 16 steps. So a
//! thread loads a window of nodes, and takes it back 16 steps with no word from its neighbours. The
//! windows overlap, which repeats some arithmetic, and spares 15 of every 16 barriers.

use simt::math::fma;
use simt::prelude::*;

use crate::{Lattice, Real, Rows, own_share};

/// The size of a block of [`induct_in_leaps`]: one warp. More would idle as the lattice narrows.
pub const LEAP_THREADS: u32 = 32;

/// The steps between barriers.
const LEAP: usize = 16;
/// The nodes that a thread computes in a leap. It is odd, so a warp's accesses have no bank conflict.
const RUN: usize = 17;
/// The nodes that it loads for them.
pub(crate) const WINDOW: usize = RUN + LEAP;

/// As [`induct_by_steps`](crate::induct_by_steps).
#[kernel(instances(f32, f64), max_threads = LEAP_THREADS)]
pub fn induct_in_leaps<T: Real>(lattices: View<Lattice>, steps: u32, prices: ViewMut<T>) {
    let lattice = lattices.get(thread::block_idx_x());
    let mut rows = Rows::at_expiry(lattice, steps);

    // A mean takes two instructions, and `lower + odds * upper` takes one. That is `1 + odds` times
    // too large, which one multiplication corrects for the whole leap.
    let odds = T::rounded(lattice.up / (1.0 - lattice.up));
    let correction = T::rounded(math::powi(1.0 + odds.into(), -(LEAP as i32)));

    let mut nodes = steps + 1;
    while nodes > LEAP as u32 {
        nodes -= LEAP as u32;
        for run in own_share(nodes.div_ceil(RUN as u32)) {
            leap(&rows, run as usize * RUN, odds, correction);
        }
        rows.swap();
    }
    for nodes in (1..nodes).rev() {
        rows.step_back(nodes, T::rounded(lattice.up));
    }
    rows.store_price(lattice, prices);
}

/// Computes a run of nodes from `first` on. The last run ends in values that nothing will use.
#[inline(always)]
fn leap<T: Real>(rows: &Rows<T>, first: usize, odds: T, correction: T) {
    // These two bounds checks cover every access below.
    let window = rows.later.slice(first..first + WINDOW);
    let run = rows.earlier.slice(first..first + RUN);

    let mut values = [T::from(0.0); WINDOW];
    unroll!(for node in 0..WINDOW {
        values[node] = window.get(node);
    });
    unroll!(for step in 0..LEAP {
        unroll!(for node in 0..{ WINDOW - 1 } {
            if node + step + 1 < WINDOW {
                values[node] = fma(odds, values[node + 1], values[node]);
            }
        });
    });
    unroll!(for node in 0..RUN {
        run.set(node, correction * values[node]);
    });
}
