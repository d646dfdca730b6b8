//! The Black-Scholes formula: what a European call and put are worth today.
//!
//! Options do not depend on each other, so no thread waits for another.
#![no_std]

mod tuned;

use simt::Param;
use simt::prelude::*;
pub use tuned::{PER_THREAD, price_quads};

/// The size of a block, for both kernels.
pub const THREADS: u32 = 256;

/// The options, as a structure of arrays, so that a warp's loads of one term are coalesced.
#[derive(Clone, Copy, Param)]
pub struct Options {
    /// Each stock's price today.
    pub spot: View<f32>,
    /// Each strike price.
    pub strike: View<f32>,
    /// Each time to expiry.
    pub years: View<f32>,
    /// Each riskless rate, or a single one for all.
    pub rate: View<f32>,
    /// Each volatility, or a single one for all.
    pub volatility: View<f32>,
}

/// The terms of one option.
#[derive(Clone, Copy)]
struct Terms {
    spot: f32,
    strike: f32,
    years: f32,
    rate: f32,
    volatility: f32,
}

impl Options {
    #[inline(always)]
    fn get(self, index: usize) -> Terms {
        let own_or_common = |term: View<f32>| term.get(if term.len() == 1 { 0 } else { index });
        Terms {
            spot: self.spot.get(index),
            strike: self.strike.get(index),
            years: self.years.get(index),
            rate: own_or_common(self.rate),
            volatility: own_or_common(self.volatility),
        }
    }
}

/// A thread for each option, with the formula as a textbook has it and accurate functions.
#[kernel]
pub fn price_each(options: Options, calls: ViewMut<f32>, puts: ViewMut<f32>) {
    let index = thread::index_1d();
    if index >= calls.len() {
        return;
    }
    let Terms { spot, strike, years, rate, volatility } = options.get(index);
    let deviation = volatility * math::sqrt(years);
    let d1 = (math::ln(spot / strike) + rate * years) / deviation + 0.5 * deviation;
    let d2 = d1 - deviation;
    let discounted_strike = strike * math::exp(-rate * years);

    let call = spot * math::norm_cdf(d1) - discounted_strike * math::norm_cdf(d2);
    let put = discounted_strike * math::norm_cdf(-d2) - spot * math::norm_cdf(-d1);
    // Rounding can take a worthless option just below zero.
    calls.set(index, call.max(0.0));
    puts.set(index, put.max(0.0));
}
