//! The same prices with so few instructions that only memory limits them.
//!
//! The hardware's approximations replace the accurate functions, a short polynomial replaces
//! `norm_cdf`, and the call and the put share it. Each load and store moves 16 bytes.

use core::f32::consts::LOG2_E;

use simt::math::{fast, fma};
use simt::prelude::*;

use crate::{Options, Terms};

/// The options that a thread of [`price_quads`] takes: a quad.
pub const PER_THREAD: usize = 4;

/// As [`price_each`](crate::price_each), to within about a millionth of the stock's price and the strike.
#[kernel]
pub fn price_quads(options: Options, calls: ViewMut<f32>, puts: ViewMut<f32>) {
    let quad = thread::index_1d();
    if quad >= calls.len() / PER_THREAD {
        // One thread finds up to three options left over.
        for index in PER_THREAD * quad..calls.len() {
            let (call, put) = call_and_put(options.get(index));
            calls.set(index, call);
            puts.set(index, put);
        }
        return;
    }

    let own = |term: View<f32>| quads(term).get(quad).0;
    let own_or_common =
        |term: View<f32>| if term.len() == 1 { [term.get(0); 4] } else { own(term) };
    let spot = own(options.spot);
    let strike = own(options.strike);
    let years = own(options.years);
    let rate = own_or_common(options.rate);
    let volatility = own_or_common(options.volatility);

    let mut call = [0.0; PER_THREAD];
    let mut put = [0.0; PER_THREAD];
    unroll!(for k in 0..PER_THREAD {
        (call[k], put[k]) = call_and_put(Terms {
            spot: spot[k],
            strike: strike[k],
            years: years[k],
            rate: rate[k],
            volatility: volatility[k],
        });
    });
    quads(calls).set(quad, Vec4(call));
    quads(puts).set(quad, Vec4(put));
}

#[inline(always)]
fn quads<S: simt::space::Space>(values: View<f32, S>) -> View<Vec4<f32>, S> {
    let (before, quads, _) = values.align_to();
    simt::require(before.is_empty(), c"a buffer must start on a 16-byte boundary");
    quads
}

#[inline(always)]
fn call_and_put(Terms { spot, strike, years, rate, volatility }: Terms) -> (f32, f32) {
    let deviation = volatility * fast::sqrt(years);
    let discounted_strike = strike * fast::exp(-rate * years);
    let log_moneyness = fast::ln(fast::div(spot, discounted_strike));
    let d1 = fma(log_moneyness, fast::recip(deviation), 0.5 * deviation);
    let (below_d1, above_d1) = normal_shares(d1);
    let (below_d2, above_d2) = normal_shares(d1 - deviation);

    let call = fma(spot, below_d1, -discounted_strike * below_d2);
    let put = fma(discounted_strike, above_d2, -spot * above_d1);
    (call.max(0.0), put.max(0.0))
}

/// The shares of a normal distribution below and above `x`, to within 7.5e-8 before rounding.
///
/// This is formula 26.2.17 of Abramowitz and Stegun, with `1 / sqrt(2 pi)` in the coefficients.
#[inline(always)]
fn normal_shares(x: f32) -> (f32, f32) {
    const COEFFICIENTS: [f32; 5] =
        [0.530_702_7, -0.726_576, 0.710_706_9, -0.142_248_37, 0.127_414_8];
    let t = fast::recip(fma(0.231_641_9, x.abs(), 1.0));
    let mut polynomial = COEFFICIENTS[0];
    unroll!(for k in 0..4 {
        polynomial = fma(polynomial, t, COEFFICIENTS[k + 1]);
    });
    let tail = polynomial * t * fast::exp2(-0.5 * LOG2_E * x * x);
    if x > 0.0 { (1.0 - tail, tail) } else { (tail, 1.0 - tail) }
}
