//! The Monte Carlo samples' flags, and their checks.
//!
//! A simulation's result is never exact, so a check allows it a few *standard errors*: the standard
//! deviation that the result has from one seed to another.

mod flags;
mod payoff;
pub mod pi;

pub use flags::{Precision, Seeded, Simulation};
use monte_carlo::Sums;
pub use payoff::{LogNormal, Payoff, Right};

/// How many standard errors each of so many `estimates` may be off.
///
/// It is 4 for one estimate, and grows so that a right program fails about one seed in 15,000.
pub fn allowed_errors(estimates: usize) -> f64 {
    (16.0 + 2.0 * (estimates as f64).ln()).sqrt()
}

/// The mean of some outcomes, and how far it can be trusted.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// Their mean.
    pub mean: f64,
    /// Its standard error, from the outcomes' own variance.
    pub standard_error: f64,
}

impl Estimate {
    /// From the sums of `count` outcomes.
    pub fn new(sums: Sums, count: usize) -> Self {
        let count = count as f64;
        let mean = sums.total / count;
        let variance = (sums.squares - sums.total * mean).max(0.0) / (count - 1.0).max(1.0);
        Self { mean, standard_error: (variance / count).sqrt() }
    }

    /// Half the width of the interval that holds the true mean for 95% of seeds.
    pub fn margin(&self) -> f64 {
        1.96 * self.standard_error
    }
}

#[test]
fn an_estimate_has_the_mean_and_the_standard_error_of_its_outcomes() {
    let sums = [1.0, 2.0, 6.0].map(Sums::of).into_iter().fold(Sums::default(), Sums::and);
    let estimate = Estimate::new(sums, 3);
    assert_eq!((estimate.mean, estimate.standard_error), (3.0, (7.0f64 / 3.0).sqrt()));
    assert_eq!(Estimate::new(Sums::of(5.0), 1).standard_error, 0.0);
}
