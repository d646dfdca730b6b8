//! Holds the prices against the Black-Scholes formula: each alone, and all together. As many of the
//! kernel's sums as time allows are also worked out again, from the same random numbers.

use harness::Report;
use monte_carlo::Sums;
use monte_carlo_trial::{Estimate, LogNormal, Payoff, Right, allowed_errors};
use option_book::Contract;
use simt::random::Philox;

use crate::share::Draws;

/// The most paths that the host follows again.
const REPLAYED_PATHS: usize = 1 << 23;

/// The most that rounding may add to an error that counts as normal, in standard errors.
const ROUNDING_SHARE: f64 = 0.02;

/// An option's estimate, beside the truth.
struct Trial {
    estimate: Estimate,
    price: f64,
    payoff: Payoff,
    /// What computing in `f32` can add to the error.
    rounding: f64,
    is_nearly_normal: bool,
}

/// Replays options that are evenly spaced back from the last. With too many paths, it replays none.
pub(crate) fn replay(
    report: &mut Report,
    method: &str,
    contracts: &[Contract],
    draws: Draws,
    sums: &[Sums],
) {
    let affordable = REPLAYED_PATHS / draws.paths as usize;
    if affordable == 0 {
        return;
    }
    let options = (0..contracts.len()).rev().step_by(contracts.len().div_ceil(affordable));
    let verdicts = options.map(|option| {
        let (expected, allowed) = replayed_sums(&contracts[option], option, draws);
        let actual = sums[option];
        let is_close = (actual.total - expected.total).abs() <= allowed.total
            && (actual.squares - expected.squares).abs() <= allowed.squares;
        if is_close {
            Ok(())
        } else {
            Err(format!("(option {option}) is {actual:?}, not {expected:?}"))
        }
    });
    report.check_all(format!("{method}: replayed sums"), verdicts);
}

/// An option's sums in `f64`, and how far `f32` may be from them.
fn replayed_sums(contract: &Contract, option: usize, draws: Draws) -> (Sums, Sums) {
    let deviation = contract.deviation();
    let strike = contract.discounted_strike();
    let mut random = Philox::new(draws.seed, option as u64);
    let mut sums = Sums::default();
    let mut allowed = Sums::default();
    for _ in 0..draws.paths {
        let shock = deviation * f64::from(random.normal_f32());
        let price = contract.spot * (shock - deviation * deviation / 2.0).exp();
        let payoff = Right::Call.pays(price, strike);
        sums = sums.and(Sums::of(payoff));
        // The exponent's rounding errors become relative errors of the price.
        let roundings = 8.0 + 4.0 * shock.abs() + 2.0 * deviation * deviation;
        let error = roundings * f64::from(f32::EPSILON) * price;
        allowed = allowed.and(Sums { total: error, squares: error * (2.0 * payoff + error) });
    }
    (sums, allowed)
}

pub(crate) fn statistics(
    report: &mut Report,
    method: &str,
    contracts: &[Contract],
    paths: usize,
    estimates: &[Estimate],
) {
    let trial =
        |(option, contract): (usize, &Contract)| Trial::new(contract, paths, estimates[option]);
    let trials: Vec<Trial> = contracts.iter().enumerate().map(trial).collect();

    let prices: Vec<f64> = estimates.iter().map(|estimate| estimate.mean).collect();
    let errors = allowed_errors(trials.len());
    report.check_each_close(format!("{method}: prices"), &prices, |option| {
        let Trial { price, payoff, rounding, .. } = trials[option];
        (price, payoff.allowance(paths, errors) + rounding)
    });

    let normal: Vec<&Trial> = trials.iter().filter(|trial| trial.is_nearly_normal).collect();
    if normal.is_empty() {
        return;
    }
    let count = normal.len() as f64;
    let chance = allowed_errors(1) / count.sqrt();

    // Chance errors cancel in the mean, so this finds a bias of a fraction of one standard error.
    let z_score = |trial: &&Trial| trial.error() / trial.payoff.standard_error(paths);
    let bias = normal.iter().map(z_score).sum::<f64>() / count;
    report.check_close(format!("{method}: mean z-score"), bias, 0.0, chance + ROUNDING_SHARE);

    // The margins come from the kernel's sums of squares. A skewed payoff costs them up to a percent,
    // and among a few options two misses more are no surprise.
    let covered = normal.iter().filter(|trial| trial.error().abs() <= trial.estimate.margin());
    let allowed = chance * (0.95f64 * 0.05).sqrt() + 0.01 + 2.0 / count;
    let share = covered.count() as f64 / count;
    report.check_close(format!("{method}: share within the margin"), share, 0.95, allowed);
}

impl Trial {
    fn new(contract: &Contract, paths: usize, estimate: Estimate) -> Self {
        let stock = LogNormal { mean: contract.spot, deviation: contract.deviation() };
        let payoff = stock.payoff(Right::Call, contract.discounted_strike());
        let rounding = 8.0 * f64::from(f32::EPSILON) * contract.spot;
        let is_nearly_normal = payoff.chance * paths as f64 >= 1000.0
            && stock.deviation <= 1.0
            && rounding <= ROUNDING_SHARE * payoff.standard_error(paths);
        Self { estimate, price: contract.closed_form().call, payoff, rounding, is_nearly_normal }
    }

    fn error(&self) -> f64 {
        self.estimate.mean - self.price
    }
}

#[cfg(test)]
mod tests {
    use harness::testing::failed_checks;
    use rand::RngExt;

    use super::*;

    const PATHS: usize = 1 << 18;
    const CONTRACT: Contract =
        Contract { spot: 20.0, strike: 25.0, years: 2.0, rate: 0.02, volatility: 0.3 };

    /// The checks that fail for 1000 estimates, each off by a normal error and by its `bias`.
    fn failures(bias: impl Fn(usize) -> f64, margin_factor: f64) -> Vec<String> {
        let unknown = Estimate { mean: 0.0, standard_error: 0.0 };
        let Trial { price, payoff, .. } = Trial::new(&CONTRACT, PATHS, unknown);
        let standard_error = payoff.standard_error(PATHS);
        let mut rng = harness::rng(1);
        let estimate = |option| {
            let nearly_normal = (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
            let mean = price + (nearly_normal + bias(option)) * standard_error;
            Estimate { mean, standard_error: margin_factor * standard_error }
        };
        let estimates: Vec<Estimate> = (0..1000).map(estimate).collect();
        failed_checks(|report| statistics(report, "m", &[CONTRACT; 1000], PATHS, &estimates))
    }

    #[test]
    fn fair_estimates_pass() {
        assert_eq!(failures(|_| 0.0, 1.0), [""; 0]);
    }

    #[test]
    fn one_price_that_is_eight_standard_errors_off_fails() {
        assert_eq!(failures(|option| if option == 999 { 8.0 } else { 0.0 }, 1.0), ["m: prices"]);
    }

    #[test]
    fn a_common_bias_of_a_quarter_of_a_standard_error_fails() {
        assert_eq!(failures(|_| 0.25, 1.0), ["m: mean z-score"]);
        assert_eq!(failures(|_| -0.25, 1.0), ["m: mean z-score"]);
    }

    #[test]
    fn margins_that_are_too_narrow_or_too_wide_fail() {
        assert_eq!(failures(|_| 0.0, 0.8), ["m: share within the margin"]);
        assert_eq!(failures(|_| 0.0, 1.5), ["m: share within the margin"]);
    }
}
