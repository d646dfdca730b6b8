//! Checks each kernel's output in `f64`, and the prices against the theory and a second simulation.

use std::f64::consts::TAU;

use harness::Report;
use monte_carlo::{Number, Sums};
use monte_carlo_trial::{Estimate, Right, allowed_errors};
use rand::RngExt;
use simt::random::Philox;

use crate::contract::{Contract, OPTIONS};

/// The most paths that the host simulates.
const HOST_PATHS: usize = 20_000;

/// Follows every path again, with the same random numbers.
pub(crate) fn paths<T: Number>(report: &mut Report, contract: &Contract, seed: u64, prices: &[T]) {
    let paths = prices.len() / contract.days;
    let start = |path: usize| (Philox::new(seed, path as u64), contract.spot);
    let mut walkers: Vec<_> = (0..paths).map(start).collect();
    report.check_each_close("every path's prices", prices, |i| {
        let (random, price) = &mut walkers[i % paths];
        *price *= daily_factor(contract, T::normal(random).into());
        (*price, rounding::<T>(contract) * *price)
    });
}

/// Works out the payoffs of the stored paths again.
pub(crate) fn block_sums<T: Number>(
    report: &mut Report,
    contract: &Contract,
    prices: &[T],
    block_size: u32,
    sums: &[[Sums; 4]],
) {
    let paths = prices.len() / contract.days;
    let block_size = block_size as usize;
    let verdicts = sums.iter().enumerate().flat_map(|(block, actual)| {
        let mut expected = [Sums::default(); 4];
        let mut allowed = Sums::default();
        for path in block * block_size..paths.min((block + 1) * block_size) {
            let path_prices = prices[path..].iter().step_by(paths).map(|&price| price.into());
            let payoffs = payoffs(contract, &path_prices.collect::<Vec<f64>>());
            expected =
                std::array::from_fn(|option| expected[option].and(Sums::of(payoffs[option])));

            let size = contract.strike + payoffs[0];
            let error = rounding::<T>(contract) * size;
            allowed = allowed.and(Sums { total: error, squares: 2.0 * size * error });
        }
        actual.iter().zip(expected).map(move |(actual, expected)| {
            let is_close = (actual.total - expected.total).abs() <= allowed.total
                && (actual.squares - expected.squares).abs() <= allowed.squares;
            if is_close { Ok(()) } else { Err(format!("is {actual:?}, not {expected:?}")) }
        })
    });
    report.check_all("each block's sums", verdicts);
}

/// Holds the geometric options against their formula, and the arithmetic ones against that formula plus
/// a simulated difference. That is a *control variate*: the difference varies far less than a payoff.
pub(crate) fn prices<T: Number>(
    report: &mut Report,
    contract: &Contract,
    paths: usize,
    payoffs: [Estimate; 4],
) {
    let host_paths = paths.min(HOST_PATHS);
    let differences = simulate_differences(contract, host_paths);
    let errors = allowed_errors(OPTIONS.len());
    for (option, (name, right)) in OPTIONS.into_iter().enumerate() {
        let geometric = contract.geometric_mean().payoff(right, contract.strike);
        let actual = payoffs[option];
        let (expected, allowed) = match differences.get(option) {
            None => (geometric.mean, geometric.allowance(paths, errors)),
            Some(difference) => {
                let own_error = actual.standard_error.max(geometric.standard_error(paths));
                let standard_error = own_error.hypot(difference.standard_error);
                let extreme_path = geometric.extreme / host_paths as f64;
                (geometric.mean + difference.mean, errors * standard_error + extreme_path)
            }
        };
        let allowed = allowed + rounding::<T>(contract) * (contract.spot + contract.strike);
        let [actual, expected, allowed] =
            [actual.mean, expected, allowed].map(|amount| contract.discount() * amount);
        report.check_close(name, actual, expected, allowed);
    }
}

/// How much more the arithmetic call and put pay than the geometric ones.
fn simulate_differences(contract: &Contract, paths: usize) -> [Estimate; 2] {
    let mut rng = harness::rng(1);
    let mut sums = [Sums::default(); 2];
    for _ in 0..paths {
        let payoffs = payoffs(contract, &random_path(contract, &mut rng));
        sums = [0, 1].map(|right| sums[right].and(Sums::of(payoffs[right] - payoffs[right + 2])));
    }
    sums.map(|sums| Estimate::new(sums, paths))
}

/// A path from another generator than the kernel's.
fn random_path(contract: &Contract, rng: &mut impl rand::Rng) -> Vec<f64> {
    let mut price = contract.spot;
    let next_price = |_| {
        let radius = (-2.0 * (1.0 - rng.random::<f64>()).ln()).sqrt();
        price *= daily_factor(contract, radius * (TAU * rng.random::<f64>()).cos());
        price
    };
    (0..contract.days).map(next_price).collect()
}

fn daily_factor(contract: &Contract, normal: f64) -> f64 {
    (contract.drift() + contract.shock() * normal).exp()
}

/// What each of the options pays on a path.
fn payoffs(contract: &Contract, prices: &[f64]) -> [f64; 4] {
    let days = prices.len() as f64;
    let arithmetic = prices.iter().sum::<f64>() / days;
    let logarithms = prices.iter().map(|price| (price / contract.spot).ln());
    let geometric = contract.spot * (logarithms.sum::<f64>() / days).exp();
    let pays = |right: Right, mean| right.pays(mean, contract.strike);
    [0, 1, 2, 3].map(|option| pays(OPTIONS[option].1, [arithmetic, geometric][option / 2]))
}

/// The relative error of a price. The days' roundings fall either way, so they grow as a root, and they
/// are larger where the price's logarithm moves far.
fn rounding<T: Number>(contract: &Contract) -> f64 {
    let days = contract.days as f64;
    let reach = days * contract.drift().abs() + 4.0 * days.sqrt() * contract.shock();
    (4.0 + 2.0 * days.sqrt()) * (1.0 + reach) * T::GAP
}

#[test]
fn a_price_that_is_six_standard_errors_off_fails() {
    const PATHS: usize = 20_000;
    let contract = Contract { spot: 40.0, strike: 40.0, days: 10, rate: 0.03, volatility: 0.2 };
    let mut rng = harness::rng(2);
    let mut sums = [Sums::default(); 4];
    for _ in 0..PATHS {
        let payoffs = payoffs(&contract, &random_path(&contract, &mut rng));
        sums = std::array::from_fn(|option| sums[option].and(Sums::of(payoffs[option])));
    }
    let fair = sums.map(|sums| Estimate::new(sums, PATHS));
    let failures = |payoffs| {
        harness::testing::failed_checks(|report| prices::<f32>(report, &contract, PATHS, payoffs))
    };
    assert_eq!(failures(fair), [""; 0]);
    for bias in [-6.0, 6.0] {
        let biased =
            fair.map(|fair| Estimate { mean: fair.mean + bias * fair.standard_error, ..fair });
        assert_eq!(failures(biased), OPTIONS.map(|(name, _)| name));
    }
}
