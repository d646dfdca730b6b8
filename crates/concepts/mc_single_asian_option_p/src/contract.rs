//! The options' terms, and the model of the stock.

use harness::{count, number};
use monte_carlo_trial::{LogNormal, Right};

/// The weekdays of a year, on which the stock is traded.
const DAYS_IN_A_YEAR: f64 = 261.0;

/// The options, in the order of the kernel's sums.
pub(crate) const OPTIONS: [(&str, Right); 4] = [
    ("arithmetic call", Right::Call),
    ("arithmetic put", Right::Put),
    ("geometric call", Right::Call),
    ("geometric put", Right::Put),
];

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Contract {
    /// The stock's price today
    #[arg(long, default_value_t = 40.0, value_parser = number(0.001..=1e9))]
    pub(crate) spot: f64,

    /// The price that the average is held against
    #[arg(long, default_value_t = 35.0, value_parser = number(0.001..=1e9))]
    pub(crate) strike: f64,

    /// Trading days to expiry, whose closing prices are averaged. A year has 261
    #[arg(long, default_value_t = 87, value_parser = count(1..=1000usize))]
    pub(crate) days: usize,

    /// The riskless rate for a year, where 0.03 is 3%
    #[arg(long, default_value_t = 0.03, allow_hyphen_values = true, value_parser = number(-0.2..=0.5))]
    pub(crate) rate: f64,

    /// The stock's volatility for a year, where 0.2 is 20%
    #[arg(long, default_value_t = 0.2, value_parser = number(0.01..=1.0))]
    pub(crate) volatility: f64,
}

impl Contract {
    /// The mean of a day's change in the price's logarithm, with which the stock earns the riskless rate.
    pub(crate) fn drift(&self) -> f64 {
        (self.rate - self.volatility.powi(2) / 2.0) / DAYS_IN_A_YEAR
    }

    /// The standard deviation of that change.
    pub(crate) fn shock(&self) -> f64 {
        self.volatility / DAYS_IN_A_YEAR.sqrt()
    }

    /// What a payment of 1 at expiry is worth today.
    pub(crate) fn discount(&self) -> f64 {
        (-self.rate * self.days as f64 / DAYS_IN_A_YEAR).exp()
    }

    /// The geometric mean of the prices. Its logarithm is a weighted sum of the days' normal changes.
    pub(crate) fn geometric_mean(&self) -> LogNormal {
        let n = self.days as f64;
        let growth = self.drift() * (n + 1.0) / 2.0;
        let variance = self.shock().powi(2) * (n + 1.0) * (2.0 * n + 1.0) / (6.0 * n);
        LogNormal { mean: self.spot * (growth + variance / 2.0).exp(), deviation: variance.sqrt() }
    }
}
