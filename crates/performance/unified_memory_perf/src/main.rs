//! What does it cost to get data to a kernel and back, in each kind of memory?
//!
//! In a round trip the host writes two vectors, a kernel adds them, and the host reads the sums.
//! `kinds.rs` has the five ways to do that. In the output, see how their order changes with the size.

mod kinds;
mod trip;

use std::process::ExitCode;
use std::time::Duration;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use kinds::KINDS;
use rand::RngExt;
use trip::Trip;

#[derive(clap::Args)]
struct Args {
    /// Floats in each vector at the largest size [default: 2^24, or 2^18 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 32))]
    n: Option<usize>,

    /// Round trips to time for each kind and size, after one to warm up
    #[arg(long, default_value_t = 5, value_parser = count(1..=1000usize))]
    trips: usize,

    /// Give GB/s in place of milliseconds
    #[arg(long)]
    report_as_bandwidth: bool,

    /// Also show where the time of the largest trip goes
    #[arg(long)]
    verbose: bool,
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
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let mut totals = Vec::new();
    let mut stages = Vec::new();
    for kind in KINDS {
        if let Some(feature) = lacking(gpu, kind.needs)? {
            report.show(format!("Skipped \"{}\": this device lacks {feature:?}.", kind.name));
            continue;
        }
        let mut sums = Vec::new();
        let mut figures = Vec::new();
        for &len in &sizes {
            let a = &a[..len];
            let b = &b[..len];
            let device = gpu.device();
            let trip = Trip { device, add: &add, stream: &stream, a, b, repeats: args.trips };
            let outcome = (kind.run)(&trip)?;
            let time = milliseconds(outcome.stages.iter().sum());
            let bandwidth = (len * BYTES_EACH) as f64 / (time * 1e6);
            figures.push(if args.report_as_bandwidth { bandwidth } else { time });
            sums.extend(outcome.sums);
            if len == n {
                stages.push((kind.name, outcome.stages.map(milliseconds).to_vec()));
            }
        }
        report.check_each(kind.name, &sums, |i| expected[i]);
        totals.push((kind.name, figures));
    }

    let (title, unit) = match args.report_as_bandwidth {
        true => ("GB/s of a round trip", Unit::GigabytesPerSecond),
        false => ("ms for a round trip", Unit::Milliseconds),
    };
    let labels: Vec<_> = sizes.iter().map(|len| label(len * BYTES_EACH)).collect();
    report.comparison(title, unit, &labels, &totals);
    if args.verbose {
        let title = format!("ms at {}", label(n * BYTES_EACH));
        report.comparison(
            &title,
            Unit::Milliseconds,
            &["host write", "device", "host read"],
            &stages,
        );
    }
    Ok(())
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
