//! Backward induction on a binomial lattice, with a block for each option.
//!
//! In each step a stock goes up or down by one factor, so after `n` steps it has one of `n + 1` prices:
//! the *nodes*. An option's value is known at the nodes of the last step. Each earlier node is a weighted
//! mean of the two that it leads to, and the one node of step 0 is the value today.
#![no_std]

mod tuned;

use simt::math::{Float, fma};
use simt::prelude::*;
pub use tuned::{LEAP_THREADS, induct_in_leaps};

/// The size of a block of [`induct_by_steps`].
pub const STEP_THREADS: u32 = 256;

/// One option's lattice, in a unit that keeps every value between 0 and 1.
///
/// The payoff at a node that is `k` nodes above the middle is `1 - exp(at_middle + k * per_node)`, or 0.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Lattice {
    /// The payoff's exponent, halfway between the lowest node and the highest.
    pub at_middle: f64,
    /// What the exponent gains from one node to the next.
    pub per_node: f64,
    /// The weight of the upper node. That of the lower is 1 less this.
    pub up: f64,
    /// The unit's price today.
    pub unit: f64,
}

/// The precision of the induction: `f32` or `f64`.
pub trait Real: Float + Into<f64> {
    /// The nearest to `value`.
    fn rounded(value: f64) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn rounded(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    #[inline(always)]
    fn rounded(value: f64) -> Self {
        value
    }
}

/// The dynamic shared memory that both kernels need, in numbers: two rows of nodes.
pub const fn shared_len(steps: u32) -> usize {
    2 * (steps as usize + tuned::WINDOW)
}

/// The nodes of the step that was computed last, and room for those of the step before it.
///
/// The two change places after each barrier, so that no thread overwrites what another still reads.
struct Rows<T> {
    later: Shared<T>,
    earlier: Shared<T>,
}

impl<T: Real> Rows<T> {
    /// Both rows with the payoffs. That includes their padding, which the tuned kernel reads.
    #[inline(always)]
    fn at_expiry(lattice: Lattice, steps: u32) -> Self {
        let len = shared_len(steps) / 2;
        let memory = shared::dynamic::<T>();
        let rows = Self { later: memory.slice(0..len), earlier: memory.slice(len..2 * len) };
        let at_middle = T::rounded(lattice.at_middle);
        let per_node = T::rounded(lattice.per_node);
        for node in own_share(len as u32) {
            let above_middle = T::from(node as f32 - 0.5 * steps as f32);
            let gain = -math::exp_m1(fma(above_middle, per_node, at_middle));
            let payoff = if gain > T::from(0.0) { gain } else { T::from(0.0) };
            rows.later.set(node, payoff);
            rows.earlier.set(node, payoff);
        }
        thread::sync_threads();
        rows
    }

    /// Goes back one step, to the one with that many `nodes`.
    #[inline(always)]
    fn step_back(&mut self, nodes: u32, up: T) {
        for node in own_share(nodes) {
            let lower = self.later.get(node);
            let upper = self.later.get(node + 1);
            self.earlier.set(node, fma(up, upper - lower, lower));
        }
        self.swap();
    }

    #[inline(always)]
    fn swap(&mut self) {
        thread::sync_threads();
        core::mem::swap(&mut self.later, &mut self.earlier);
    }

    #[inline(always)]
    fn store_price(self, lattice: Lattice, prices: ViewMut<T>) {
        if thread::thread_idx_x() == 0 {
            prices.set(thread::block_idx_x(), T::rounded(lattice.unit) * self.later.get(0));
        }
    }
}

/// This thread's share of the numbers below `count`.
#[inline(always)]
fn own_share(count: u32) -> impl Iterator<Item = u32> {
    let next = |number: &u32| Some(number + thread::block_dim_x());
    core::iter::successors(Some(thread::thread_idx_x()), next).take_while(move |&n| n < count)
}

/// One step between barriers. Each node costs two loads and a store in shared memory.
#[kernel(instances(f32, f64))]
pub fn induct_by_steps<T: Real>(lattices: View<Lattice>, steps: u32, prices: ViewMut<T>) {
    let lattice = lattices.get(thread::block_idx_x());
    let mut rows = Rows::at_expiry(lattice, steps);
    for nodes in (1..steps + 1).rev() {
        rows.step_back(nodes, T::rounded(lattice.up));
    }
    rows.store_price(lattice, prices);
}
