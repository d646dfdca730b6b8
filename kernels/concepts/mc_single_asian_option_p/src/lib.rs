//! Simulates a stock's price day by day, and adds up what options on its average pay.
//!
//! A row of `prices` is one day of all paths. A thread follows one path down its column, so at each step
//! a warp touches neighbouring elements, and its accesses coalesce.
#![no_std]

use monte_carlo::{Number, Sums};
use simt::prelude::*;
use simt::random::Philox;
use simt::{View2d, ViewMut2d, block};

/// Geometric Brownian motion: each day, the price's logarithm moves by `drift + shock * z`, for a normal z.
#[kernel(instances(f32, f64), max_threads = 1024)]
pub fn simulate_paths<T: Number>(seed: u64, spot: T, drift: T, shock: T, prices: ViewMut2d<T>) {
    let [paths, days] = prices.size();
    let path = thread::index_1d();
    if path >= paths {
        return;
    }
    let mut random = Philox::new(seed, path as u64);
    let mut growth = T::from(0.0);
    for day in 0..days {
        growth += shock.mul_add(T::normal(&mut random), drift);
        prices.set([path, day], spot * growth.exp());
    }
}

/// Each block sums its paths' payoffs for a call and a put on the arithmetic mean of the prices, and then
/// for a call and a put on their geometric mean.
#[kernel(instances(f32, f64), max_threads = 1024)]
pub fn sum_payoffs<T: Number>(prices: View2d<T>, strike: T, sums: ViewMut<[Sums; 4]>) {
    let [paths, _] = prices.size();
    let path = thread::index_1d();
    // A thread with no path pays nothing, but must still take part in the block's reduction.
    let mut payoffs = [T::from(0.0); 4];
    if path < paths {
        let [arithmetic, geometric] = means(prices, path);
        let gains =
            [arithmetic - strike, strike - arithmetic, geometric - strike, strike - geometric];
        payoffs = gains.map(|gain| gain.max(T::from(0.0)));
    }
    let scratch = shared_array![Sums; 32];
    unroll!(for option in 0..4 {
        let of_block = block::reduce(scratch, Sums::of(payoffs[option].into()), Sums::and);
        if thread::thread_idx_x() == 0 {
            sums.row(thread::block_idx_x()).set(option, of_block);
        }
    });
}

/// The arithmetic and the geometric mean of a path's prices.
#[inline(always)]
fn means<T: Number>(prices: View2d<T>, path: usize) -> [T; 2] {
    let [_, days] = prices.size();
    // Measuring from the first price keeps the sums small, and their rounding errors with them.
    let first = prices.get([path, 0]);
    let mut changes = T::from(0.0);
    let mut logarithms = T::from(0.0);
    for day in 1..days {
        let price = prices.get([path, day]);
        changes += price - first;
        logarithms += (price / first).ln();
    }
    let days = T::from(days as f32);
    [first + changes / days, first * (logarithms / days).exp()]
}
