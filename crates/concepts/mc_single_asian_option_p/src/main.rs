//! Prices Asian options by Monte Carlo. They pay by a stock's average price, and not by its last one.
//!
//! No formula gives the price for the usual, arithmetic average, so many paths of the stock are simulated,
//! and the payoff is averaged over them. A geometric average does have a formula, which checks the paths.

mod checks;
mod contract;

use std::process::ExitCode;

use contract::{Contract, OPTIONS};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use monte_carlo::{Number, Sums};
use monte_carlo_trial::{Estimate, Precision, Seeded};
use simt::{Kernel, View2d, ViewMut, ViewMut2d};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    seeded: Seeded,

    #[command(flatten)]
    contract: Contract,
}

type Simulator<T> = fn() -> Kernel<(u64, T, T, T, ViewMut2d<T>)>;
type Summer<T> = fn() -> Kernel<(View2d<T>, T, ViewMut<[Sums; 4]>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    use kernels::{simulate_paths, sum_payoffs};
    match args.seeded.simulation.precision {
        Precision::Single => price(args, gpu, simulate_paths::<f32>, sum_payoffs::<f32>, report),
        Precision::Double => price(args, gpu, simulate_paths::<f64>, sum_payoffs::<f64>, report),
    }
}

fn price<T: Number>(
    Args { seeded: Seeded { simulation, seed }, contract }: Args,
    gpu: &Gpu,
    simulator: Simulator<T>,
    summer: Summer<T>,
    report: &mut Report,
) -> Result<()> {
    let paths = simulation.sims(gpu);
    let days = contract.days;
    let flags = [("--sims", paths), ("--days", days)];
    gpu.require_memory_for(flags, |[paths, days]| paths * days * size_of::<T>())?;
    let config = LaunchConfig::covering(paths, simulation.block_size);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 1. Simulate the paths, with a thread for each.
    let mut prices = harness::poisoned::<T>(paths * days)?;
    let [spot, drift, shock] = [contract.spot, contract.drift(), contract.shock()].map(T::rounded);
    let output = ViewMut2d::args(&mut prices, [paths, days]);
    gpu.kernel(simulator)?.run(config, &stream, (seed, spot, drift, shock, output))?;

    // 2. Add up the payoffs within each block.
    let mut block_sums = harness::poisoned(config.grid.x as usize)?;
    let input = View2d::args(&prices, [paths, days]);
    let strike = T::rounded(contract.strike);
    gpu.kernel(summer)?.run(config, &stream, (input, strike, &mut block_sums))?;

    // 3. Add up the blocks on the host. A price is the mean payoff, discounted to today.
    let block_sums = block_sums.as_host_vec()?;
    let payoffs: [Estimate; 4] = std::array::from_fn(|option| {
        let sums = block_sums.iter().fold(Sums::default(), |all, block| all.and(block[option]));
        Estimate::new(sums, paths)
    });
    let rows = OPTIONS.iter().zip(payoffs).map(|((name, _), payoff)| {
        let today = |amount: f64| format!("{:.4}", contract.discount() * amount);
        [name.to_string(), today(payoff.mean), today(payoff.margin())]
    });
    report.table(["option", "price", "95% margin"], rows);

    let prices = prices.as_host_vec()?;
    checks::paths(report, &contract, seed, &prices);
    checks::block_sums(report, &contract, &prices, simulation.block_size, &block_sums);
    checks::prices::<T>(report, &contract, paths, payoffs);
    Ok(())
}
