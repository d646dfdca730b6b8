//! Prices European calls by drawing the stock's price at expiry many times.
#![no_std]

use monte_carlo::Sums;
use simt::block;
use simt::prelude::*;
use simt::random::Philox;

/// The size of a block.
pub const THREADS: u32 = 256;

/// What the price of a call depends on.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Call {
    /// The stock's price today.
    pub spot: f32,
    /// What the strike price is worth today.
    pub discounted_strike: f32,
    /// The standard deviation of the logarithm of the stock's price at expiry.
    pub deviation: f32,
}

/// A block for each call, which sums what it pays, discounted to today, over `paths` draws.
///
/// `first` is the place of this GPU's first call in the whole book. A call's place is its stream of
/// random numbers, so its price does not depend on how the book is shared among the GPUs.
#[kernel(max_threads = THREADS)]
pub fn sum_payoffs(calls: View<Call>, first: u64, seed: u64, paths: u32, sums: ViewMut<Sums>) {
    let Call { spot, discounted_strike, deviation } = calls.get(thread::block_idx_x());
    let stream = first + u64::from(thread::block_idx_x());
    let drift = -0.5 * deviation * deviation;

    // One round of Philox gives four numbers, so a thread takes four paths at a time.
    let mut own = Sums::default();
    let mut quad = thread::thread_idx_x();
    while 4 * quad < paths {
        let mut random = Philox::at(seed, stream, 4 * u64::from(quad));
        let mut total = 0.0;
        let mut squares = 0.0;
        unroll!(for k in 0..4 {
            let growth = math::exp(math::fma(deviation, random.normal_f32(), drift));
            let payoff = math::fma(spot, growth, -discounted_strike).max(0.0);
            if 4 * quad + (k as u32) < paths {
                total += payoff;
                squares = math::fma(payoff, payoff, squares);
            }
        });
        // Most GPUs are slow in `f64`, so only the sums of four are widened.
        own = own.and(Sums { total: f64::from(total), squares: f64::from(squares) });
        quad += THREADS;
    }

    let of_block = block::reduce(shared_array![Sums; 32], own, Sums::and);
    if thread::thread_idx_x() == 0 {
        sums.set(thread::block_idx_x(), of_block);
    }
}
