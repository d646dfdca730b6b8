//! The lattice of Cox, Ross and Rubinstein, and what it must give.

use kernels::Lattice;
use option_book::Contract;

/// Which right an option gives.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Call,
    Put,
}

/// One step of the stock's price.
struct Step {
    /// The logarithm of the factor by which it goes up or down.
    jump: f64,
    /// The chance of going up at which the stock grows at the riskless rate.
    up: f64,
}

impl Step {
    fn new(option: Contract, steps: u32) -> Self {
        let years = option.years / f64::from(steps);
        let jump = option.volatility * years.sqrt();
        let up = ((option.rate * years).exp_m1() - (-jump).exp_m1()) / (2.0 * jump.sinh());
        Self { jump, up }
    }
}

/// The option's lattice, unless the steps are so long that one direction is all but certain.
///
/// The highest node's stock price can overflow an `f32`. So a call is counted in shares of the stock,
/// and a put in strike prices. Neither is ever worth more than one of those.
pub(crate) fn lattice(option: Contract, kind: Kind, steps: u32) -> Option<Lattice> {
    let Step { jump, up } = Step::new(option, steps);
    let log_moneyness = (option.spot / option.strike).ln();
    let lattice = match kind {
        Kind::Call => Lattice {
            at_middle: -log_moneyness,
            per_node: -2.0 * jump,
            up: up * (jump - option.rate * option.years / f64::from(steps)).exp(),
            unit: option.spot,
        },
        Kind::Put => Lattice {
            at_middle: log_moneyness,
            per_node: 2.0 * jump,
            up,
            unit: option.discounted_strike(),
        },
    };
    [up, lattice.up].iter().all(|weight| (0.05..=0.95).contains(weight)).then_some(lattice)
}

/// The reference, with no induction: each final payoff times its binomial probability, discounted.
pub(crate) fn expected_payoff(option: Contract, kind: Kind, steps: u32) -> f64 {
    let Step { jump, up } = Step::new(option, steps);
    let log_factorial = |n: f64| libm::lgamma(n + 1.0);
    let log_orders = log_factorial(steps.into());
    let mut sum = 0.0;
    for rises in 0..=steps {
        let falls = f64::from(steps - rises);
        let rises = f64::from(rises);
        let log_paths = log_orders - log_factorial(rises) - log_factorial(falls);
        let log_chance = log_paths + rises * up.ln() + falls * (1.0 - up).ln();
        let stock = option.spot * (log_chance + (rises - falls) * jump).exp();
        let strike = option.strike * log_chance.exp();
        sum += match kind {
            Kind::Call => (stock - strike).max(0.0),
            Kind::Put => (strike - stock).max(0.0),
        };
    }
    sum * (-option.rate * option.years).exp()
}

/// The Black-Scholes price, and how far from it a lattice may be. That falls as `1 / steps`.
pub(crate) fn limit(option: Contract, kind: Kind, steps: u32) -> (f64, f64) {
    let price = match kind {
        Kind::Call => option.closed_form().call,
        Kind::Put => option.closed_form().put,
    };
    // The gap grows with the nodes' spacing, and with the drift, which takes away some of their variance.
    let deviation = option.deviation();
    let drift = option.rate * option.years / deviation;
    let scale = option.spot.min(option.discounted_strike()) * deviation;
    (price, scale * (1.0 + deviation.powi(2) + drift.powi(2)) / f64::from(steps))
}
