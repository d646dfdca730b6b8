//! One host thread keeps several GPUs busy, by giving each its work before it waits for any.
//!
//! Each device finds the smallest prime factors of its share of some numbers. In the output, compare
//! the time for all with each device's. On GPUs it should be near the slowest, and not the sum.

mod share;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use harness::{Gpu, Report, Result, Unit, count};
use rand::RngExt;
use share::Share;

#[derive(clap::Args)]
struct Args {
    /// Numbers to factor [default: 2^24, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,
}

/// Every number is below this.
const LIMIT: u32 = 1 << 18;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 16));
    // A device that would get no number is left out.
    let mut gpus = gpu.all()?;
    gpus.truncate(n);
    let devices = gpus.len();
    for gpu in &gpus {
        gpu.make_current()?;
        gpu.require_memory("--n", n, (2 * size_of::<u32>()).div_ceil(devices))?;
    }
    let mut rng = harness::rng(1);
    let numbers: Vec<u32> = (0..n).map(|_| rng.random_range(2..LIMIT)).collect();

    // Each share ends where the next begins, and no two differ in size by more than one.
    let range = |device: usize| n * device / devices..n * (device + 1) / devices;
    let mut shares = Vec::new();
    for (device, gpu) in gpus.into_iter().enumerate() {
        shares.push(Share::new(gpu, &numbers[range(device)])?);
    }

    // The first round loads the kernel on each device, and is not timed.
    run_together(&mut shares)?;
    shares.iter_mut().try_for_each(Share::poison)?;
    let clock = Instant::now();
    let times = run_together(&mut shares)?;
    report.measure("devices used", devices as f64, Unit::Count);
    report.time("all, by the host's clock", clock.elapsed());

    let sieve = sieve();
    let factors: Vec<u32> = shares.iter().flat_map(Share::factors).copied().collect();
    let expected = numbers.iter().map(|&number| sieve[number as usize]);
    let verdicts = expected.enumerate().map(|(i, expected)| match factors.get(i) {
        Some(&factor) if factor == expected => Ok(()),
        Some(factor) => Err(format!("is {factor}, not {expected}")),
        None => Err("was in no device's share".to_owned()),
    });
    report.check_all("smallest factors", verdicts);

    let rows = times.iter().enumerate().map(|(i, time)| {
        [i.to_string(), format!("{:?}", range(i)), format!("{:.3}", time.as_secs_f64() * 1e3)]
    });
    report.table(["share", "numbers", "ms on its device"], rows);
    Ok(())
}

/// Runs every share, and gives the time that each took.
fn run_together(shares: &mut [Share]) -> Result<Vec<Duration>> {
    // Queue every device's work first, and wait only at the end of the scope. Waiting for one device
    // before starting the next would make them take turns.
    simt_host::scope(|scope| {
        for share in &mut *shares {
            share.start(scope)?;
        }
        Ok(())
    })?;
    shares.iter().map(Share::time).collect()
}

/// The reference: a sieve that finds the smallest factor of each number below `LIMIT`, with no division.
/// It marks the multiples of large factors first, so that smaller factors overwrite them.
fn sieve() -> Vec<u32> {
    let mut factors: Vec<u32> = (0..LIMIT).collect();
    for factor in (2..=LIMIT.isqrt()).rev() {
        let multiples = factors.iter_mut().step_by(factor as usize).skip(1);
        multiples.for_each(|smallest| *smallest = factor);
    }
    factors
}
