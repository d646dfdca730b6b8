//! What does it cost to get data to a kernel and back, in each kind of memory?
//!
//! In a round trip the host writes two vectors, a kernel adds them, and the host reads the sums.
//! `kinds.rs` has eight ways to do that. In the output, see how their order changes with the size.

mod kinds;
mod trip;

use std::process::ExitCode;
use std::time::Duration;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use kinds::{KINDS, MAIN_KINDS};
use rand::RngExt;
use trip::{Outcome, STAGES, Trip};

#[derive(clap::Args)]
struct Args {
    /// Floats in each vector at the largest size [default: 2^24, or 2^18 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 32))]
    n: Option<usize>,

    /// Round trips to time for each kind and size, after one to warm up
    #[arg(long, visible_alias = "kernel-iterations", default_value_t = 5, value_parser = count(1..=1000usize))]
    trips: usize,

    /// Run all eight kinds, and not only the five that differ the most
    #[arg(long)]
    all: bool,

    /// Give GB/s in place of milliseconds
    #[arg(long)]
    report_as_bandwidth: bool,

    /// Also show where the time of the largest trip goes
    #[arg(long)]
    verbose: bool,

    /// Also show the time of the launch and of each transfer, at every size
    #[arg(long)]
    print_launch_transfer_results: bool,

    /// Also show the standard deviation of the trips' times
    #[arg(long)]
    print_std_deviation: bool,
}

/// Two inputs and a sum.
const BYTES_EACH: usize = 3 * size_of::<f32>();

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 18));
    // A driver may grant more managed memory than the card has, and then pages without end.
    gpu.require_memory("--n", n, BYTES_EACH)?;
    let sizes: Vec<usize> =
        [n >> 12, n >> 8, n >> 4, n].into_iter().filter(|&len| len > 0).collect();

    let mut rng = harness::rng(1);
    let mut vector = || (0..n).map(|_| rng.random_range(1.0..2.0)).collect::<Vec<f32>>();
    let a = vector();
    let b = vector();
    // One addition rounds the same way on every device, so the sums must match exactly.
    let expected: Vec<f32> = sizes.iter().flat_map(|&len| 0..len).map(|i| a[i] + b[i]).collect();

    let add = gpu.kernel(kernels::add)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut results = Vec::new();
    for kind in if args.all { &KINDS } else { &KINDS[..MAIN_KINDS] } {
        if let Some(feature) = lacking(gpu, kind.needs)? {
            report.show(format!("Skipped \"{}\": this device lacks {feature:?}.", kind.name));
            continue;
        }
        let mut sums = Vec::new();
        let mut outcomes = Vec::new();
        for &len in &sizes {
            let trip = Trip {
                device: gpu.device(),
                add: &add,
                stream: &stream,
                a: &a[..len],
                b: &b[..len],
                repeats: args.trips,
            };
            let mut outcome = (kind.run)(&trip)?;
            sums.extend(std::mem::take(&mut outcome.sums));
            outcomes.push(outcome);
        }
        report.check_each(kind.name, &sums, |i| expected[i]);
        results.push((kind.name, outcomes));
    }
    show(&args, &sizes, &results, report);
    Ok(())
}

/// `results` has a kind's name, and its outcome at each of the `sizes`.
fn show(args: &Args, sizes: &[usize], results: &[(&str, Vec<Outcome>)], report: &mut Report) {
    let labels: Vec<_> = sizes.iter().map(|len| label(len * BYTES_EACH)).collect();
    let total = |outcome: &Outcome| milliseconds(outcome.stages.iter().sum());
    if args.report_as_bandwidth {
        let rows = table(results, "", |column, outcome| {
            (sizes[column] * BYTES_EACH) as f64 / (total(outcome) * 1e6)
        });
        report.comparison("GB/s of a round trip", Unit::GigabytesPerSecond, &labels, &rows);
    } else {
        let rows = table(results, "", |_, outcome| total(outcome));
        report.comparison("ms for a round trip", Unit::Milliseconds, &labels, &rows);
    }

    if args.print_std_deviation {
        let rows = table(results, ", deviation", |_, outcome| outcome.deviation * 1e3);
        report.comparison("standard deviation, ms", Unit::Milliseconds, &labels, &rows);
    }
    if args.print_launch_transfer_results {
        for (stage, name) in STAGES.iter().enumerate() {
            let rows = table(results, &format!(", {name}"), |_, outcome| {
                milliseconds(outcome.stages[stage])
            });
            report.comparison(&format!("{name}, ms"), Unit::Milliseconds, &labels, &rows);
        }
    }
    if args.verbose {
        let largest = sizes.len() - 1;
        let mut rows = Vec::new();
        for (name, outcomes) in results {
            let [write, there, launch, back, read] = outcomes[largest].stages.map(milliseconds);
            rows.push((name, vec![write, there + launch + back, read]));
        }
        let title = format!("ms at {}", labels[largest]);
        report.comparison(
            &title,
            Unit::Milliseconds,
            &["host write", "device", "host read"],
            &rows,
        );
    }
}

/// A row for each kind, whose name gets `suffix`, with one `figure` for each size.
fn table(
    results: &[(&str, Vec<Outcome>)],
    suffix: &str,
    figure: impl Fn(usize, &Outcome) -> f64,
) -> Vec<(String, Vec<f64>)> {
    let mut rows = Vec::new();
    for (name, outcomes) in results {
        let figures = outcomes.iter().enumerate().map(|(column, outcome)| figure(column, outcome));
        rows.push((format!("{name}{suffix}"), figures.collect()));
    }
    rows
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The first of `features` that the device does not have.
fn lacking(gpu: &Gpu, features: &[DeviceAttribute]) -> Result<Option<DeviceAttribute>> {
    for &feature in features {
        if gpu.device().get_attribute(feature)? == 0 {
            return Ok(Some(feature));
        }
    }
    Ok(None)
}

fn label(bytes: usize) -> String {
    match bytes {
        ..0x400 => format!("{bytes} B"),
        0x400..0x10_0000 => format!("{} KiB", bytes >> 10),
        _ => format!("{} MiB", bytes >> 20),
    }
}
