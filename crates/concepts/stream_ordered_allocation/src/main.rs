//! Allocating and freeing can be queued in a stream, like kernels and copies.
//!
//! Each step of the work needs a temporary buffer, and the host waits after each round of steps. In
//! the output, compare the three times, and see what the pool still holds once the host has waited.

use std::process::ExitCode;
use std::time::Instant;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, MemoryPool, Report, Result, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Integers in each buffer [default: 2^22, or 2^15 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 32))]
    n: Option<usize>,

    /// Steps in a round, each with a temporary buffer of its own
    #[arg(long, default_value_t = 8, value_parser = count(1..=1000u32))]
    steps: u32,

    /// Rounds to time. The host waits for the stream after each
    #[arg(long, default_value_t = 11, value_parser = count(1..=10_000u32))]
    rounds: u32,
}

#[derive(Clone, Copy)]
enum Allocator {
    Ordinary,
    StreamOrdered,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let pool = MemoryPool::default_of(gpu)?;
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 15));
    gpu.require_memory("--n", n, 3 * size_of::<u32>())?;

    let mut rng = harness::rng(1);
    let numbers: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let input = DeviceBuffer::from_slice(&numbers)?;
    let (scale, add_reversed) = (gpu.kernel(kernels::scale)?, gpu.kernel(kernels::add_reversed)?);
    let config = LaunchConfig::covering(n, 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let mut rows = Vec::new();
    for (name, allocator, threshold) in [
        ("ordinary", Allocator::Ordinary, 0),
        // Each time the host waits, the pool gives its unused memory back to the system.
        ("stream-ordered", Allocator::StreamOrdered, 0),
        // Now it keeps it, and only the very first allocation has to ask the system.
        ("stream-ordered, threshold raised", Allocator::StreamOrdered, u64::MAX),
    ] {
        pool.set_release_threshold(threshold)?;
        let mut totals = DeviceBuffer::<u32>::zeroed(n)?;
        let mut times = Vec::new();
        for round in 0..args.rounds {
            // The host's clock and not events, since it is the host that an allocator holds up.
            let start = Instant::now();
            for step in 0..args.steps {
                let factor = 2 * (round * args.steps + step) + 1;
                let mut scratch = match allocator {
                    // SAFETY: `scale` writes every element before anything reads one.
                    Allocator::Ordinary => unsafe { DeviceBuffer::uninitialized(n)? },
                    // SAFETY: that again, and all of its uses come after this in the same stream.
                    Allocator::StreamOrdered => unsafe {
                        DeviceBuffer::uninitialized_async(n, &stream)?
                    },
                };
                harness::poison(&mut scratch, &stream)?;
                // SAFETY: `scratch` is freed only after both kernels. The other buffers outlive the
                // round, and nothing writes `input`.
                unsafe {
                    scale.launch(config, &stream, (&input, factor, &mut scratch))?;
                    add_reversed.launch(config, &stream, (&scratch, &mut totals))?;
                }
                match allocator {
                    // An ordinary free takes effect at once, so the kernels have to end first.
                    Allocator::Ordinary => {
                        stream.synchronize()?;
                        drop(scratch);
                    }
                    // This one waits in the stream behind them, and the host goes on. The next step
                    // comes later in the stream still, so it can be given the same bytes.
                    Allocator::StreamOrdered => scratch.drop_async(&stream)?,
                }
            }
            stream.synchronize()?;
            times.push(start.elapsed());
        }

        // The factors are the first k odd numbers, and those add up to k².
        let factors = (args.rounds * args.steps).wrapping_pow(2);
        report
            .check_each(name, &totals.as_host_vec()?, |i| numbers[n - 1 - i].wrapping_mul(factors));

        times.sort();
        report.time(name, times[times.len() / 2] / args.steps);
        rows.push([name.to_owned(), format!("{} KiB", pool.reserved_bytes()?.div_ceil(1 << 10))]);
    }
    report.table(["allocator", "left in the pool"], rows);
    report.show("The time of one step, in the median round:");
    Ok(())
}
