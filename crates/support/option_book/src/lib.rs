//! The European options that the finance samples price: generated, or read from a CSV file.
//!
//! A *call* is the right to buy a stock at the strike price on the day of expiry, and a *put* is the
//! right to sell it.

pub mod flags;

use std::f64::consts::FRAC_1_SQRT_2;

/// Options, with a column for each of their terms.
#[derive(Clone, Debug)]
pub struct Book {
    /// Each stock's price today.
    pub spot: Vec<f64>,
    /// Each strike price.
    pub strike: Vec<f64>,
    /// Each time to expiry.
    pub years: Vec<f64>,
    /// Each riskless rate, or a single one for all.
    pub rate: Vec<f64>,
    /// Each volatility, or a single one for all.
    pub volatility: Vec<f64>,
}

/// One option.
#[derive(Clone, Copy, Debug)]
pub struct Contract {
    /// The stock's price today.
    pub spot: f64,
    /// The price at which it can be bought or sold.
    pub strike: f64,
    /// The time to expiry.
    pub years: f64,
    /// The riskless rate for a year, compounded continuously.
    pub rate: f64,
    /// The standard deviation of the logarithm of the stock's price after a year.
    pub volatility: f64,
}

/// What a call and a put on the same terms are worth.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    /// The right to buy.
    pub call: f64,
    /// The right to sell.
    pub put: f64,
}

impl Book {
    /// Its options, in order.
    pub fn contracts(&self) -> impl ExactSizeIterator<Item = Contract> {
        (0..self.spot.len()).map(|index| Contract {
            spot: self.spot[index],
            strike: self.strike[index],
            years: self.years[index],
            rate: self.rate[index % self.rate.len()],
            volatility: self.volatility[index % self.volatility.len()],
        })
    }
}

impl Contract {
    /// What the strike price is worth today.
    pub fn discounted_strike(&self) -> f64 {
        self.strike * (-self.rate * self.years).exp()
    }

    /// The standard deviation of the logarithm of the stock's price at expiry.
    pub fn deviation(&self) -> f64 {
        self.volatility * self.years.sqrt()
    }

    /// The Black-Scholes formula in `f64`, on `libm`'s `erfc`: a reference for a kernel's prices.
    pub fn closed_form(&self) -> Prices {
        let normal_cdf = |x: f64| 0.5 * libm::erfc(-x * FRAC_1_SQRT_2);
        let strike = self.discounted_strike();
        let d1 = (self.spot / strike).ln() / self.deviation() + self.deviation() / 2.0;
        let d2 = d1 - self.deviation();
        Prices {
            call: self.spot * normal_cdf(d1) - strike * normal_cdf(d2),
            put: strike * normal_cdf(-d2) - self.spot * normal_cdf(-d1),
        }
    }
}
