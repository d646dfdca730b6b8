//! Prices European options by backward induction on a binomial lattice.
//!
//! A lattice of 2,048 steps has two million nodes, and each step needs the one after it. In the output,
//! see what it gains to keep 16 steps in registers, in place of passing each through shared memory.

mod lattice;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{LEAP_THREADS, Lattice, Real, STEP_THREADS};
use lattice::Kind;
use number_table::Number;
use option_book::{Contract, flags};
use rayon::prelude::*;
use simt::{Kernel, View, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: flags::Input,

    /// The steps of each lattice
    #[arg(long, default_value_t = 2048, value_parser = count(1..=1u32 << 16))]
    steps: u32,

    /// Price puts, and not calls
    #[arg(long)]
    put: bool,

    /// Compute in f64, and not in f32
    #[arg(long)]
    double: bool,

    #[command(flatten)]
    output: flags::Output,
}

type Induction<T> = fn() -> Kernel<(View<Lattice>, u32, ViewMut<T>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    use kernels::{induct_by_steps, induct_in_leaps};
    if args.double {
        let kernels = [induct_by_steps::<f64>, induct_in_leaps::<f64>];
        price_and_check(args, kernels, f64::EPSILON, gpu, report)
    } else {
        let kernels = [induct_by_steps::<f32>, induct_in_leaps::<f32>];
        price_and_check(args, kernels, f32::EPSILON.into(), gpu, report)
    }
}

fn price_and_check<T: Real + Number>(
    args: Args,
    [by_steps, in_leaps]: [Induction<T>; 2],
    epsilon: f64,
    gpu: &Gpu,
    report: &mut Report,
) -> Result<()> {
    let steps = args.steps;
    let (kind, column) = if args.put { (Kind::Put, "put") } else { (Kind::Call, "call") };
    let book = args.input.book(gpu, gpu.default_size(1024, 8), 160)?;
    let options: Vec<Contract> = book.contracts().collect();
    let lattices = lattices(&options, kind, steps)?;
    let on_device = DeviceBuffer::from_slice(&lattices)?;

    let (plain, plain_time) = induct(gpu, by_steps, STEP_THREADS, &on_device, steps)?;
    let (tuned, tuned_time) = induct(gpu, in_leaps, LEAP_THREADS, &on_device, steps)?;
    report.time("a step at a time", plain_time);
    report.time("16 steps at a time", tuned_time);

    let expected: Vec<f64> =
        options.par_iter().map(|&option| lattice::expected_payoff(option, kind, steps)).collect();
    // Each step rounds once, and not always at random. The second term is the reference's own error.
    let relative_error = epsilon * f64::from(16 + steps / 2) + 1e-14 * f64::from(steps);
    let rounding = |i: usize| relative_error * lattices[i].unit;
    report.check_each_close("a step at a time", &plain, |i| (expected[i], rounding(i)));
    report.check_each_close("16 steps at a time", &tuned, |i| (expected[i], rounding(i)));
    report.check_each_close("near the closed form", &tuned, |i| {
        let (price, gap) = lattice::limit(options[i], kind, steps);
        (price, gap + rounding(i))
    });
    args.output.write(report, &book, &[(column, &tuned)])
}

fn lattices(options: &[Contract], kind: Kind, steps: u32) -> Result<Vec<Lattice>> {
    let lattice = |(number, &option): (usize, &Contract)| {
        lattice::lattice(option, kind, steps).ok_or_else(|| {
            anyhow!(
                "option {number} moves too far in one of {steps} steps, at a rate of {} and a \
                 volatility of {} for {} years\n  fix: give more --steps",
                option.rate,
                option.volatility,
                option.years
            )
        })
    };
    (1..).zip(options).map(lattice).collect()
}

/// Launches a block for each lattice. Gives the prices, and the median time.
fn induct<T: Real>(
    gpu: &Gpu,
    induction: Induction<T>,
    threads: u32,
    lattices: &DeviceBuffer<Lattice>,
    steps: u32,
) -> Result<(Vec<T>, Duration)> {
    let kernel = gpu.kernel(induction)?;
    let shared_bytes = |steps| (kernels::shared_len(steps) * size_of::<T>()) as u32;
    // A block gets more than 48 KiB of shared memory only if its kernel asks.
    let most_bytes = kernel.allow_most_shared_bytes()?;
    let most_steps = (most_bytes - shared_bytes(0)) / (shared_bytes(1) - shared_bytes(0));
    ensure!(
        steps <= most_steps,
        "{steps} steps do not fit in a block's shared memory\n  fix: give --steps {most_steps} or fewer"
    );
    let config =
        LaunchConfig::new(lattices.len() as u32, threads).with_shared_bytes(shared_bytes(steps));
    let mut prices = harness::poisoned(lattices.len())?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let prices = scope.lend(&mut prices);
        for _ in 0..gpu.default_size(11, 1) {
            timer.time(|| scope.launch(&kernel, config, &stream, (lattices, steps, prices)))?;
        }
        Ok(())
    })?;
    Ok((prices.as_host_vec()?, timer.median()?))
}
