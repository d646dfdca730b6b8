//! A sample of `f64` arguments, against the correctly rounded functions of the `pxfm` crate.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, SQRT_2};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, poisoned};
use kernels::double::{NAMES, evaluate};
use rand::RngExt;
use rayon::prelude::*;

/// Each of these, with either sign, is paired with each.
const EDGES: [f64; 15] = [
    0.0,
    5e-324,
    f64::MIN_POSITIVE,
    0.5,
    1.0,
    1.0f64.next_down(),
    1.0f64.next_up(),
    2.0,
    3.0,
    FRAC_PI_2,
    // Of all `f64`s, this is the nearest to a multiple of pi / 2.
    5.319372648326541e255,
    9007199254740991.0,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

pub(crate) fn run(gpu: &Gpu, stream: &Stream, report: &mut Report) -> Result<()> {
    let count = gpu.default_size(1 << 24, 1 << 16);
    let config = LaunchConfig::new(gpu.default_size(1 << 14, 8), 128);
    let evaluate = gpu.kernel(evaluate)?;
    let general = arguments(count);
    let for_powers: Vec<_> = general.iter().copied().enumerate().map(with_exponent).collect();

    let mut table = Vec::new();
    let mut verdicts = Vec::new();
    for (function, &name) in (0u32..).zip(NAMES) {
        let arguments = if name == "powf" { &for_powers } else { &general };
        let input = DeviceBuffer::from_slice(arguments)?;
        let mut results = poisoned::<f64>(arguments.len())?;
        evaluate.run(config, stream, (function, &input, &mut results))?;

        let (bound, exact) = reference(name);
        let pairs = results.as_host_vec()?.into_par_iter().zip(arguments);
        let errors = pairs.map(|(actual, &[x, y])| (distance(actual, exact(x, y)), [x, y]));
        let (error, at) = errors.max_by_key(|(error, _)| *error).unwrap_or_default();
        verdicts.push(if error <= bound {
            Ok(())
        } else {
            Err(format!("`{name}` is {error} off at {at:?}"))
        });
        table.push([name.into(), error.to_string(), bound.to_string(), format!("{at:?}")]);
    }
    report.table(["f64", "worst error", "bound", "at"], table);
    report.check_all("f64 functions", verdicts);
    Ok(())
}

/// The bound that CUDA C++ documents, and the right result.
fn reference(name: &str) -> (u64, fn(f64, f64) -> f64) {
    match name {
        // For `exp`, `exp10` and `powf`, `pxfm` is wrong at the ends of the range, and `std` is not.
        "exp" => (1, |x, _| x.exp()),
        "exp2" => (1, |x, _| pxfm::f_exp2(x)),
        "exp10" => (1, |x, _| 10f64.powf(x)),
        "exp_m1" => (1, |x, _| pxfm::f_expm1(x)),
        "ln" => (1, |x, _| pxfm::f_log(x)),
        "ln_1p" => (1, |x, _| pxfm::f_log1p(x)),
        "log2" => (1, |x, _| pxfm::f_log2(x)),
        "log10" => (1, |x, _| pxfm::f_log10(x)),
        "powf" => (2, f64::powf),
        "sqrt" => (0, |x, _| x.sqrt()),
        "rsqrt" => (1, |x, _| pxfm::f_rsqrt(x)),
        "cbrt" => (1, |x, _| pxfm::f_cbrt(x)),
        "hypot" => (2, pxfm::f_hypot),
        "sin" => (2, |x, _| pxfm::f_sin(x)),
        "cos" => (2, |x, _| pxfm::f_cos(x)),
        "tan" => (2, |x, _| pxfm::f_tan(x)),
        "sin_pi" => (2, |x, _| pxfm::f_sinpi(x)),
        "cos_pi" => (2, |x, _| pxfm::f_cospi(x)),
        "asin" => (2, |x, _| pxfm::f_asin(x)),
        "acos" => (2, |x, _| pxfm::f_acos(x)),
        "atan" => (2, |x, _| pxfm::f_atan(x)),
        "atan2" => (2, |y, x| pxfm::f_atan2(y, x).copysign(y)),
        "sinh" => (2, |x, _| pxfm::f_sinh(x).copysign(x)),
        "cosh" => (1, |x, _| pxfm::f_cosh(x)),
        "tanh" => (1, |x, _| pxfm::f_tanh(x)),
        "asinh" => (3, |x, _| pxfm::f_asinh(x)),
        "acosh" => (3, |x, _| pxfm::f_acosh(x)),
        "atanh" => (2, |x, _| pxfm::f_atanh(x)),
        "erf" => (2, |x, _| pxfm::f_erf(x)),
        "erfc" => (5, |x, _| pxfm::f_erfc(x)),
        // These two references round twice, so the bounds are one below CUDA's.
        "norm_cdf" => (4, |x, _| norm_cdf(x)),
        "norm_cdf_inv" => (7, |p, _| norm_cdf_inv(p)),
        other => unreachable!("`{other}` has no reference"),
    }
}

/// `pxfm`'s inverse loses digits far out in the tail, so there Newton's method improves on it.
fn norm_cdf_inv(p: f64) -> f64 {
    let mut x = 0.0 - SQRT_2 * pxfm::f_erfcinv(2.0 * p);
    if p > 0.0 && p < 1e-20 {
        for _ in 0..8 {
            x += (ln_norm_cdf(x) - p.ln()) / x;
        }
    }
    x
}

/// Where the value itself would be subnormal, its asymptotic series is exact enough.
fn ln_norm_cdf(x: f64) -> f64 {
    if x > -37.0 {
        return norm_cdf(x).ln();
    }
    let terms = [1.0, -1.0, 3.0, -15.0, 105.0, -945.0];
    let series = terms.iter().rfold(0.0, |sum, term| sum / (x * x) + term);
    (series / -x / std::f64::consts::TAU.sqrt()).ln() - x * x / 2.0
}

/// `erfc(-x / sqrt(2)) / 2`, corrected for the rounding of its argument.
fn norm_cdf(x: f64) -> f64 {
    const ROOT_HALF_LOW: f64 = -4.833646656726457e-17;
    let x = x.clamp(-40.0, 40.0);
    let high = -x * FRAC_1_SQRT_2;
    let low = (-x).mul_add(FRAC_1_SQRT_2, -high) - x * ROOT_HALF_LOW;
    let slope = std::f64::consts::FRAC_2_SQRT_PI * (-high * high).exp();
    (pxfm::f_erfc(high) - slope * low) / 2.0
}

/// How many `f64`s lie between two. A wrong sign or a wrong NaN is as far as can be.
fn distance(actual: f64, exact: f64) -> u64 {
    match (actual.is_nan(), exact.is_nan()) {
        (true, true) => 0,
        (false, false) => actual.to_bits().abs_diff(exact.to_bits()),
        _ => u64::MAX,
    }
}

/// The edges, and then numbers of every size, with most of them where the functions change.
fn arguments(count: usize) -> Vec<[f64; 2]> {
    let edges = || EDGES.into_iter().flat_map(|x| [x, -x]);
    let mut rng = harness::rng(1);
    let mut random = |index: usize| {
        let unit = rng.random_range(-1.0..1.0);
        match index % 7 {
            0 => f64::from_bits(rng.random()),
            1 => unit,
            2 => unit * 4.0,
            3 => unit * 760.0,
            4 => 1.0 + unit * 2f64.powi(rng.random_range(-50..0)),
            // Next to a multiple of pi / 2, the reduction of an angle cancels the most digits.
            5 => (unit * 2f64.powi(rng.random_range(0..40))).round() * FRAC_PI_2,
            _ => unit * 2f64.powi(rng.random_range(-40..40)),
        }
    };
    let pairs = edges().flat_map(|x| edges().map(move |y| [x, y]));
    pairs.chain((0..count).map(|index| [random(index), random(index)])).collect()
}

/// Replaces the second argument with one that takes a power from underflow to overflow.
fn with_exponent((index, [x, y]): (usize, [f64; 2])) -> [f64; 2] {
    if index < 4 * EDGES.len() * EDGES.len() {
        return [x, y];
    }
    let log_of_power = (y.to_bits() % 2_160_001) as f64 / 1000.0 - 1080.0;
    let exponent = log_of_power / x.abs().log2();
    [x, if x < 0.0 { exponent.round() } else { exponent }]
}
