//! Constants for `f32`. A polynomial `P` has its constant term first.
//!
//! `fit.py` writes this file.
#![allow(clippy::approx_constant)]

use super::real::Wide;

/// Half a turn.
pub(super) const PI: Wide = Wide { high: 3.1415927, low: -8.742278e-8 };

/// `ln(2)`.
pub(super) const LN_2: Wide = Wide { high: 0.6931472, low: -1.9046542e-9 };

/// `log2(e)`.
pub(super) const LOG2_E: Wide = Wide { high: 1.442695, low: 1.925963e-8 };

/// `log2(10)`.
pub(super) const LOG2_10: Wide = Wide { high: 3.321928, low: 7.059537e-8 };

/// `log10(2)`.
pub(super) const LOG10_2: Wide = Wide { high: 0.30103, low: -1.4320989e-8 };

/// `log10(e)`.
pub(super) const LOG10_E: Wide = Wide { high: 0.4342945, low: -1.010305e-8 };

/// `2 / ln(2)`.
pub(super) const LOG2_LINEAR: Wide = Wide { high: 2.88539, low: 3.851926e-8 };

/// `2 / (3 ln(2))`.
pub(super) const LOG2_CUBIC: Wide = Wide { high: 0.9617967, low: -7.028462e-9 };

/// `pi / 2` as a sum. Every part is positive, which keeps the sign of a zero.
pub(super) const QUARTER_TURN: [f32; 3] = [1.5707963, 7.5497894e-8, 5.3903025e-15];

/// The argument that [`ERFC`] is centred on.
pub(super) const ERFC_PIVOT: f32 = 2.0;

/// From here on, `erfc` rounds to zero.
pub(super) const ERFC_LIMIT: f32 = 11.0;

/// `exp(x) = 1 + x + x^2 P(x)`.
pub(super) const EXP: [f32; 5] = [0.49999997, 0.16666542, 0.0416675, 0.008366725, 0.0013865137];

/// `2^x = 1 + x P(x)`.
pub(super) const EXP2: [f32; 6] =
    [0.6931472, 0.24022643, 0.05550358, 0.009618992, 0.0013391685, 0.0001520166];

/// `ln(1 + x) = x + x^2 P(x)`.
pub(super) const LN: [f32; 8] = [
    -0.49999934,
    0.33333212,
    -0.25007904,
    0.20010506,
    -0.16414687,
    0.14005244,
    -0.15394396,
    0.13984671,
];

/// [`LN`] with less error, for sums in which the logarithm nearly cancels.
pub(super) const LN_FINE: [f32; 9] = [
    -0.5,
    0.3333321,
    -0.24999826,
    0.20010714,
    -0.16679314,
    0.14001618,
    -0.12199616,
    0.14002794,
    -0.12827913,
];

/// `log2((1 + s) / (1 - s)) = LOG2_LINEAR s + LOG2_CUBIC s^3 + s^5 P(s^2)`.
pub(super) const LOG2_TAIL: [f32; 3] = [0.5770802, 0.4118499, 0.33782223];

/// `1 / (2 + x) = P(x)`, to ten bits.
pub(super) const RECIPROCAL: [f32; 3] = [0.5003212, -0.2549916, 0.11683452];

/// `sin(x) = x + x^3 P(x^2)`.
pub(super) const SIN: [f32; 3] = [-0.16666654, 0.008332096, -0.00019505699];

/// `cos(x) = 1 + x^2 P(x^2)`.
pub(super) const COS: [f32; 4] = [-0.5, 0.04166664, -0.0013887142, 2.4414254e-5];

/// `tan(x) = x + x^3 P(x^2)`.
pub(super) const TAN: [f32; 6] =
    [0.33333105, 0.13340159, 0.05329813, 0.024835184, 0.0024692724, 0.0097706];

/// `sin(pi x) = PI.high x + x P(x^2)`.
pub(super) const SIN_PI: [f32; 4] = [-9.75964e-8, -5.167708, 2.5497718, -0.5891257];

/// `cos(pi x) = 1 + x^2 P(x^2)`.
pub(super) const COS_PI: [f32; 4] = [-4.934802, 4.058698, -1.3348167, 0.22955793];

/// `asin(x) = x + x^3 P(x^2)`.
pub(super) const ASIN: [f32; 5] = [0.16666752, 0.07495311, 0.04546888, 0.0241863, 0.04215555];

/// `atan(x) = x + x^3 P(x^2)`.
pub(super) const ATAN: [f32; 8] = [
    -0.33333153,
    0.19993766,
    -0.14210983,
    0.106656775,
    -0.07551451,
    0.043202247,
    -0.016361723,
    0.002919082,
];

/// `sinh(x) = x + x^3 P(x^2)`.
pub(super) const SINH: [f32; 3] = [0.16666716, 0.008330274, 0.00020372833];

/// `tanh(x) = x + x^3 P(x^2)`.
pub(super) const TANH: [f32; 6] =
    [-0.333333, 0.13332242, -0.053853594, 0.021306504, -0.0074141263, 0.0015870107];

/// `erf(x) = x + x P(x^2)`.
pub(super) const ERF: [f32; 7] =
    [0.12837917, -0.37612626, 0.11283583, -0.026853692, 0.005188074, -0.0008007878, 7.846108e-5];

/// `(1 + 2 x) exp(x^2) erfc(x) = 1 + P((x - ERFC_PIVOT) / (x + ERFC_PIVOT))`.
pub(super) const ERFC: [f32; 11] = [
    0.2769784,
    -0.09276388,
    -0.16603178,
    0.1640525,
    -0.0542015,
    -0.008038256,
    0.008628346,
    0.0012513852,
    -0.0012495748,
    -0.000339859,
    3.8005077e-5,
];

/// `norm_cdf_inv(p) = (2 p - 1) P(w - 3)`, where `w = -ln(4 p (1 - p))`.
pub(super) const QUANTILE_CENTRE: [f32; 11] = [
    2.296035,
    0.34171697,
    -0.008114868,
    -0.0011825227,
    0.00027586345,
    -1.7985447e-5,
    -2.4915678e-6,
    6.359784e-7,
    -2.7887047e-8,
    -7.829647e-9,
    9.55288e-10,
];

/// `|norm_cdf_inv(p)| = sqrt(w) P(ln(w) - 2.75)`, for `w` from 6 to 36.
pub(super) const QUANTILE_TAIL: [f32; 9] = [
    1.3567735,
    0.03535052,
    -0.00691832,
    -0.0010391249,
    0.0009487663,
    -0.0002609208,
    1.4551153e-5,
    4.4952933e-5,
    -2.661474e-5,
];

/// `|norm_cdf_inv(p)| = sqrt(w) P(ln(w) - 4.75)`, from `w = 36` on.
pub(super) const QUANTILE_FAR_TAIL: [f32; 6] =
    [1.4003886, 0.010779865, -0.0038948639, 0.00073631504, -0.00013697866, -4.751752e-5];
