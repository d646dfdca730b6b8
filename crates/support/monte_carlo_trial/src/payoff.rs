//! What an option on a log-normal price pays, in closed form.

use std::f64::consts::FRAC_1_SQRT_2;

/// One normal value in 10^11 is larger than this.
const FAR_OUT: f64 = 6.7;

/// What an option allows its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// To buy at the strike price.
    Call = 1,
    /// To sell at it.
    Put = -1,
}

impl Right {
    /// What the option pays where the price turns out as `price`.
    pub fn pays(self, price: f64, strike: f64) -> f64 {
        (f64::from(self as i32) * (price - strike)).max(0.0)
    }
}

/// A price whose logarithm is normal.
#[derive(Clone, Copy, Debug)]
pub struct LogNormal {
    /// The price's mean.
    pub mean: f64,
    /// The standard deviation of its logarithm.
    pub deviation: f64,
}

/// How an option's payoff is distributed.
#[derive(Clone, Copy, Debug)]
pub struct Payoff {
    /// Its mean, which a simulation estimates.
    pub mean: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// The chance that it is above zero.
    pub chance: f64,
    /// What it is on a path that goes farther than almost any.
    pub extreme: f64,
}

impl LogNormal {
    /// The payoff of an option on it, by Black's formula and the same integral for the payoff's square.
    pub fn payoff(self, right: Right, strike: f64) -> Payoff {
        let Self { mean: forward, deviation } = self;
        let sign = f64::from(right as i32);
        let variance = deviation * deviation;
        let d2 = (forward / strike).ln() / deviation - deviation / 2.0;
        // The mean of the price's power, where paths on which the option pays nothing count as zero.
        let moment = |power: f64| {
            let of_all_paths = forward.powf(power) * (power * (power - 1.0) * variance / 2.0).exp();
            of_all_paths * normal_cdf(sign * (d2 + power * deviation))
        };
        let mean = sign * (moment(1.0) - strike * moment(0.0));
        let mean_square = moment(2.0) - 2.0 * strike * moment(1.0) + strike * strike * moment(0.0);
        let far_price = forward * (sign * FAR_OUT * deviation - variance / 2.0).exp();
        Payoff {
            mean,
            deviation: (mean_square - mean * mean).max(0.0).sqrt(),
            chance: moment(0.0),
            extreme: right.pays(far_price, strike),
        }
    }
}

impl Payoff {
    /// The standard error of its mean over so many paths.
    pub fn standard_error(&self, paths: usize) -> f64 {
        self.deviation / (paths as f64).sqrt()
    }

    /// How far that mean may be off: so many standard `errors`, and what one extreme path adds.
    ///
    /// The second part matters for an option that pays on only a few paths, whose mean is far from normal.
    pub fn allowance(&self, paths: usize, errors: f64) -> f64 {
        errors * self.standard_error(paths) + self.extreme / paths as f64
    }
}

fn normal_cdf(x: f64) -> f64 {
    0.5 * libm::erfc(-x * FRAC_1_SQRT_2)
}

#[test]
fn the_closed_forms_agree_with_numerical_integrals() {
    const STEP: f64 = 1e-3;
    let stock = LogNormal { mean: 40.0, deviation: 0.6 };
    for (right, strike) in [(Right::Call, 35.0), (Right::Call, 200.0), (Right::Put, 35.0)] {
        let integral = |power: i32| -> f64 {
            let term = |z: f64| {
                let pays = right.pays(40.0 * (0.6 * z - 0.18).exp(), strike);
                pays.powi(power) * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt() * STEP
            };
            (-10_000..10_000).map(|k| term(f64::from(k) * STEP)).sum()
        };
        let payoff = stock.payoff(right, strike);
        let deviation = (integral(2) - integral(1).powi(2)).sqrt();
        assert!((payoff.mean / integral(1) - 1.0).abs() < 1e-5, "{payoff:?}");
        assert!((payoff.deviation / deviation - 1.0).abs() < 1e-5, "{payoff:?}");
    }
}
