//! What the `libm` crate lacks as a reference for `f32`, made from what it has.

use core::f64::consts::{PI, SQRT_2};

pub(crate) fn sin_pi(x: f64) -> f64 {
    let whole = libm::rint(x);
    match x - whole {
        0.0 => 0f64.copysign(x),
        rest if libm::rint(whole / 2.0) == whole / 2.0 => libm::sin(PI * rest),
        rest => -libm::sin(PI * rest),
    }
}

pub(crate) fn cos_pi(x: f64) -> f64 {
    let within_a_turn = x - 2.0 * libm::rint(x / 2.0);
    libm::sin(PI * (0.5 - within_a_turn.abs()))
}

pub(crate) fn norm_cdf(x: f64) -> f64 {
    libm::erfc(-x / SQRT_2) / 2.0
}

/// Newton's method on the logarithm of the tail, which is concave, so that it always converges.
pub(crate) fn norm_cdf_inv(p: f64) -> f64 {
    let tail = p.min(1.0 - p);
    match tail {
        0.0 => return f64::INFINITY.copysign(p - 0.5),
        0.5 => return 0.0,
        _ if tail > 0.0 => {}
        _ => return f64::NAN,
    }
    let mut x = -libm::sqrt(-2.0 * libm::log(2.0 * tail));
    for _ in 0..6 {
        let density = libm::exp(-x * x / 2.0) / libm::sqrt(2.0 * PI);
        x -= libm::log(norm_cdf(x) / tail) * norm_cdf(x) / density;
    }
    x.copysign(p - 0.5)
}
