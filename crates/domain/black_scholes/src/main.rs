//! Prices European calls and puts by the Black-Scholes formula.
//!
//! An option is 12 bytes in and 8 bytes out, with a logarithm, an exponential and the normal
//! distribution in between. In the output, see that accurate functions make arithmetic the limit, and
//! that approximations leave only memory.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit};
use kernels::{Options, PER_THREAD, THREADS};
use option_book::{Book, Contract, Prices, flags};
use simt::{Kernel, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: flags::Input,

    #[command(flatten)]
    output: flags::Output,
}

type Pricer = fn() -> Kernel<(Options, ViewMut<f32>, ViewMut<f32>)>;

/// A book's columns on the device.
struct DeviceBook {
    spot: DeviceBuffer<f32>,
    strike: DeviceBuffer<f32>,
    years: DeviceBuffer<f32>,
    rate: DeviceBuffer<f32>,
    volatility: DeviceBuffer<f32>,
}

/// What a kernel gave, and the median time that it took.
struct Priced {
    calls: Vec<f32>,
    puts: Vec<f32>,
    time: Duration,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // The host has each option's terms and expected prices in `f64`, and both kernels' prices.
    let book = args.input.book(gpu, gpu.default_size(4_000_000, 100_000), 80)?;
    let on_device = upload(&book)?;

    let accurate = price(gpu, kernels::price_each, 1, &on_device)?;
    let fast = price(gpu, kernels::price_quads, PER_THREAD, &on_device)?;
    let steps = [("accurate functions", &accurate), ("fast math, four at a time", &fast)];

    let expected: Vec<(Prices, f64)> =
        book.contracts().map(|option| (option.closed_form(), tolerance(option))).collect();
    for (name, Priced { calls, puts, .. }) in steps {
        let call = |i: usize| (expected[i].0.call, expected[i].1);
        let put = |i: usize| (expected[i].0.put, expected[i].1);
        report.check_each_close(format!("{name}: calls"), calls, call);
        report.check_each_close(format!("{name}: puts"), puts, put);
    }

    let options = book.spot.len();
    let numbers_moved = 5 * options + book.rate.len() + book.volatility.len();
    report.steps(numbers_moved * size_of::<f32>(), &steps.map(|(name, step)| (name, step.time)))?;
    let microseconds = fast.time.as_nanos().max(1) as f64 / 1e3;
    report.measure(
        "options in a microsecond",
        (options as f64 / microseconds).round(),
        Unit::Count,
    );

    // These keep more digits of a price that is nearly zero.
    args.output.write(report, &book, &[("call", &accurate.calls), ("put", &accurate.puts)])
}

fn upload(book: &Book) -> Result<DeviceBook> {
    let upload_column = |column: &[f64]| {
        let singles: Vec<f32> = column.iter().map(|&value| value as f32).collect();
        DeviceBuffer::from_slice(&singles)
    };
    Ok(DeviceBook {
        spot: upload_column(&book.spot)?,
        strike: upload_column(&book.strike)?,
        years: upload_column(&book.years)?,
        rate: upload_column(&book.rate)?,
        volatility: upload_column(&book.volatility)?,
    })
}

/// Runs a kernel whose threads each take `per_thread` options.
fn price(gpu: &Gpu, pricer: Pricer, per_thread: usize, book: &DeviceBook) -> Result<Priced> {
    let DeviceBook { spot, strike, years, rate, volatility } = book;
    let kernel = gpu.kernel(pricer)?;
    let config = LaunchConfig::covering(spot.len().div_ceil(per_thread), THREADS);
    let mut calls = harness::poisoned(spot.len())?;
    let mut puts = harness::poisoned(spot.len())?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let calls = scope.lend(&mut calls);
        let puts = scope.lend(&mut puts);
        for _ in 0..gpu.default_size(101, 1) {
            let options = Options::args(spot, strike, years, rate, volatility);
            timer.time(|| scope.launch(&kernel, config, &stream, (options, calls, puts)))?;
        }
        Ok(())
    })?;
    Ok(Priced { calls: calls.as_host_vec()?, puts: puts.as_host_vec()?, time: timer.median()? })
}

/// A price is the difference of two terms, each rounded a few times. The discount's error grows with
/// its exponent.
fn tolerance(option: Contract) -> f64 {
    let roundings = 8.0 + 2.0 * (option.rate * option.years).abs();
    roundings * f64::from(f32::EPSILON) * (option.spot + option.discounted_strike())
}
