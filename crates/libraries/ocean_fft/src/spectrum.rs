//! The waves that a wind raises, after Tessendorf's "Simulating Ocean Water".

use std::f64::consts::{PI, TAU};

use kernels::{GRAVITY, PATCH};
use rand::RngExt;
use simt::Complex;

/// Phillips' constant, which gives the steepness at which waves break.
const STEEPNESS: f64 = 0.0081;

/// Where the wind blows to, in radians from the x axis.
const WIND_DIRECTION: f64 = PI / 3.0;

/// How much of its energy a wave keeps that runs against the wind.
const UPWIND: f64 = 0.07;

/// The amplitude of each wave at time 0, in metres.
pub(crate) struct Spectrum {
    pub(crate) side: usize,
    /// Row by row.
    pub(crate) amplitudes: Vec<Complex<f32>>,
}

impl Spectrum {
    /// Gives each wave a random phase, and a random share of its mean energy.
    pub(crate) fn phillips(side: usize, wind: f64) -> Self {
        let mut rng = harness::rng(3);
        let spacing = TAU / f64::from(PATCH);
        let amplitudes = (0..side * side).map(|index| {
            // Half of the energy goes to the conjugate that makes the wave real.
            let mean = energy_density(wave_vector(side, index), wind) * spacing * spacing / 2.0;
            let energy = -mean * (1.0 - rng.random::<f64>()).ln();
            Complex::from_polar(energy.sqrt() as f32, rng.random_range(0.0..TAU as f32))
        });
        Self { side, amplitudes: amplitudes.collect() }
    }
}

/// That of the wave with this index, in radians for each metre.
pub(crate) fn wave_vector(side: usize, index: usize) -> [f64; 2] {
    [index % side, index / side].map(|at| (at as f64 - side as f64 / 2.0) * TAU / f64::from(PATCH))
}

/// The Phillips spectrum. It falls steeply for short waves, and for those longer than the wind can raise.
fn energy_density([k_x, k_y]: [f64; 2], wind: f64) -> f64 {
    let k = k_x.hypot(k_y);
    if k == 0.0 {
        return 0.0;
    }
    let longest = wind * wind / f64::from(GRAVITY);
    let alignment = (k_y.atan2(k_x) - WIND_DIRECTION).cos();
    let spread = 2.0 / PI * alignment * alignment * if alignment < 0.0 { UPWIND } else { 1.0 };
    STEEPNESS / 2.0 / k.powi(4) * (-1.0 / (k * longest).powi(2)).exp() * spread
}
