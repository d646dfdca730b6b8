//! Prices a book of European calls by Monte Carlo, with a share of it on each GPU.
//!
//! There are two ways to keep several GPUs busy. One host thread can queue work in a stream on each before
//! it waits for any, or each GPU can have a host thread of its own. In the output, see that they are
//! equally fast, since a launch returns at once.

mod checks;
mod share;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::ensure;
use harness::{Gpu, Report, Result, Unit, count};
use monte_carlo::Sums;
use monte_carlo_trial::Estimate;
use option_book::{Contract, flags};
use share::{Draws, Share};

#[derive(clap::Args)]
struct Args {
    /// How the host drives the GPUs [default: both ways]
    #[arg(long, value_enum, ignore_case = true)]
    method: Option<Method>,

    /// Whether the default number of options, 8192, is for each GPU or for all together
    #[arg(long, value_enum, ignore_case = true, default_value_t = Scaling::Weak)]
    scaling: Scaling,

    /// Draws for each option [default: 2^18, or 2^13 on the CPU device]
    #[arg(long, value_parser = count(2..=1u32 << 30))]
    paths: Option<u32>,

    /// The generator's seed
    #[arg(long, default_value_t = 1234)]
    seed: u64,

    #[command(flatten)]
    input: flags::Input,

    #[command(flatten)]
    output: flags::Output,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Method {
    /// One host thread, with a stream on each GPU
    Streamed,
    /// A host thread for each GPU
    Threaded,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Scaling {
    /// More GPUs price more options in the same time
    Weak,
    /// More GPUs price the same options in less time
    Strong,
}

/// Beyond this deviation, most of a call's price comes from paths that are too rare to be drawn.
const LARGEST_DEVIATION: f64 = 3.0;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut gpus = gpu.all()?;
    let draws =
        Draws { seed: args.seed, paths: args.paths.unwrap_or(gpu.default_size(1 << 18, 1 << 13)) };
    let default_options = match args.scaling {
        Scaling::Weak => gpu.default_size(8192, 64) * gpus.len(),
        Scaling::Strong => gpu.default_size(8192, 64),
    };
    let book = args.input.book(gpu, default_options, 200)?;
    let contracts: Vec<Contract> = book.contracts().collect();
    require_moderate(&contracts)?;

    // A GPU that would get no option is left out. No two shares differ in size by more than one.
    gpus.truncate(contracts.len());
    let start = |share: usize| contracts.len() * share / gpus.len();
    let mut shares = Vec::new();
    for (number, gpu) in gpus.iter().enumerate() {
        shares.push(Share::new(gpu, &contracts, start(number)..start(number + 1))?);
    }
    report.measure("devices used", shares.len() as f64, Unit::Count);
    report.measure("options", contracts.len() as f64, Unit::Count);

    // A first round loads the kernel on each GPU, and is not timed.
    price_with_streams(&mut shares, Draws { paths: 1, ..draws })?;

    let paths = draws.paths as usize;
    let mut estimates = Vec::new();
    for method in args.method.map_or(vec![Method::Streamed, Method::Threaded], |only| vec![only]) {
        shares.iter_mut().try_for_each(Share::poison)?;
        let clock = Instant::now();
        let name = match method {
            Method::Streamed => price_with_streams(&mut shares, draws).map(|()| "streamed")?,
            Method::Threaded => price_with_threads(&mut shares, draws).map(|()| "threaded")?,
        };
        report.time(name, clock.elapsed());

        let sums: Vec<Sums> = shares.iter().flat_map(Share::sums).copied().collect();
        estimates = sums.iter().map(|&sums| Estimate::new(sums, paths)).collect();
        checks::replay(report, name, &contracts, draws, &sums);
        checks::statistics(report, name, &contracts, paths, &estimates);
    }

    let prices: Vec<f32> = estimates.iter().map(|estimate| estimate.mean as f32).collect();
    let margins: Vec<f32> = estimates.iter().map(|estimate| estimate.margin() as f32).collect();
    args.output.write(report, &book, &[("call", &prices), ("95% margin", &margins)])
}

/// Queues every GPU's work, and waits only at the end of the scope.
fn price_with_streams(shares: &mut [Share], draws: Draws) -> Result<()> {
    Ok(simt_host::scope(|scope| shares.iter_mut().try_for_each(|share| share.start(scope, draws)))?)
}

/// Each thread queues its own GPU's work, and waits for that.
fn price_with_threads(shares: &mut [Share], draws: Draws) -> Result<()> {
    std::thread::scope(|threads| {
        let mut workers = Vec::new();
        for share in shares {
            workers
                .push(threads.spawn(move || simt_host::scope(|scope| share.start(scope, draws))));
        }
        workers.into_iter().try_for_each(|worker| Ok(worker.join().expect("no worker panics")?))
    })
}

fn require_moderate(contracts: &[Contract]) -> Result<()> {
    for (number, contract) in (1..).zip(contracts) {
        ensure!(
            contract.deviation() <= LARGEST_DEVIATION,
            "option {number} is too volatile to simulate: its volatility times the root of its years is \
             {:.1}\n  fix: keep that within {LARGEST_DEVIATION}, or price it with `black_scholes`",
            contract.deviation()
        );
    }
    Ok(())
}
