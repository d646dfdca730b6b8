//! Allocating and freeing can be queued in a stream, like kernels and copies.
//!
//! Each step of the work needs a temporary buffer, and the host waits after each round of steps. In
//! the output, compare the three times, and see what the pool still holds once the host has waited.

use std::process::ExitCode;
use std::time::Instant;

use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;
use simt::{View, ViewMut};
use simt_host::MemoryPool;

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

/// What every step uses. A step scales `input` into a temporary buffer, and adds that to the totals.
struct Work<'gpu> {
    scale: Function<'gpu, (View<u32>, u32, ViewMut<u32>)>,
    add_reversed: Function<'gpu, (View<u32>, ViewMut<u32>)>,
    config: LaunchConfig,
    input: DeviceBuffer<u32>,
    stream: Stream,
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
    let work = Work {
        scale: gpu.kernel(kernels::scale)?,
        add_reversed: gpu.kernel(kernels::add_reversed)?,
        config: LaunchConfig::covering(n, 256),
        input: DeviceBuffer::from_slice(&numbers)?,
        stream: Stream::new(StreamFlags::DEFAULT, None)?,
    };

    let mut rows = Vec::new();
    for (name, allocator, threshold) in [
        ("ordinary", Allocator::Ordinary, 0),
        // Each time the host waits, the pool gives its unused memory back to the system.
        ("stream-ordered", Allocator::StreamOrdered, 0),
        // With a high threshold the pool keeps it, and only the first allocation has to ask the system.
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
                match allocator {
                    Allocator::Ordinary => ordinary_step(&work, factor, &mut totals)?,
                    // SAFETY: only this stream uses `totals`, until the wait below. After an error,
                    // freeing the buffers waits for the device.
                    Allocator::StreamOrdered => unsafe {
                        queue_stream_ordered_step(&work, factor, &mut totals)?
                    },
                }
            }
            work.stream.synchronize()?;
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

/// An ordinary free takes effect at once, so the host has to wait for the kernels first.
fn ordinary_step(work: &Work<'_>, factor: u32, totals: &mut DeviceBuffer<u32>) -> Result<()> {
    let Work { scale, add_reversed, config, input, stream } = work;
    // SAFETY: the fill below writes every element before anything reads one.
    let mut scratch = unsafe { DeviceBuffer::<u32>::uninitialized(input.len())? };
    simt_host::scope(|scope| {
        let scratch = scope.lend(&mut scratch);
        scope.poison(scratch, stream)?;
        scope.launch(scale, *config, stream, (input, factor, scratch))?;
        scope.launch(add_reversed, *config, stream, (scratch, totals))
    })?;
    // The scope has waited for both kernels.
    drop(scratch);
    Ok(())
}

/// A stream-ordered free is queued behind the kernels, and the host goes on. The next step's allocation
/// comes later in the stream still, so it can be given the same bytes.
///
/// A scope cannot do this, because it would keep `scratch` borrowed until it had waited.
///
/// # Safety
///
/// `work` and `totals` outlive the step, and only `work.stream` uses `totals` until it has been waited for.
unsafe fn queue_stream_ordered_step(
    work: &Work<'_>,
    factor: u32,
    totals: &mut DeviceBuffer<u32>,
) -> Result<()> {
    let Work { scale, add_reversed, config, input, stream } = work;
    // SAFETY: every use comes after this in the same stream, and the first writes every element.
    let mut scratch = unsafe { DeviceBuffer::<u32>::uninitialized_async(input.len(), stream)? };
    // SAFETY: only this stream uses `scratch`, and it frees it after all three. Nothing writes `input`,
    // and the caller answers for `totals`.
    unsafe {
        simt_host::poison(&mut scratch, stream)?;
        scale.launch(*config, stream, (input, factor, &mut scratch))?;
        add_reversed.launch(*config, stream, (&scratch, totals))?;
    }
    Ok(scratch.drop_async(stream)?)
}
