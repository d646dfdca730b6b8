//! A call that gives the GPU work returns before the work is done, and leaves the host free.
//!
//! The host queues an upload, a kernel and a download, and then hunts for primes until an event says
//! that the GPU has finished. In the output, compare the time to queue the work with the time that
//! the device took, and see how far the host got meanwhile.

use std::process::ExitCode;
use std::time::Instant;

use cust::event::EventStatus;
use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Numbers to take the square root of [default: 2^24, or 2^18 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 18));
    gpu.require_memory("--n", n, 2 * size_of::<u32>())?;

    // The GPU can copy page-locked memory by itself. With a `Vec`, the host would have to help.
    let mut numbers = LockedBuffer::new(&0u32, n)?;
    let mut roots = LockedBuffer::new(&harness::poison_value::<u32>(), n)?;
    let mut rng = harness::rng(1);
    numbers.fill_with(|| rng.random());
    let mut device_numbers = DeviceBuffer::<u32>::zeroed(n)?;
    let mut device_roots = harness::poisoned::<u32>(n)?;

    let (kernel, config) = (gpu.kernel(kernels::square_roots)?, LaunchConfig::covering(n, 256));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let (start, done) = (Event::new(EventFlags::DEFAULT)?, Event::new(EventFlags::DEFAULT)?);

    // A kernel's first launch is slow, so get it over with before the clock starts.
    // SAFETY: nothing else uses the two device buffers until the stream has been synchronised.
    unsafe { kernel.launch(config, &stream, (&device_numbers, &mut device_roots))? };
    harness::poison(&mut device_roots, &stream)?;
    stream.synchronize()?;

    // None of these five calls waits. The stream does them in order, in its own time.
    let clock = Instant::now();
    start.record(&stream)?;
    // SAFETY: the host leaves all four buffers alone until `done` is ready, and the stream keeps the
    // kernel behind the upload and the download behind the kernel.
    unsafe {
        device_numbers.async_copy_from(numbers.as_slice(), &stream)?;
        kernel.launch(config, &stream, (&device_numbers, &mut device_roots))?;
        device_roots.async_copy_to(roots.as_mut_slice(), &stream)?;
    }
    done.record(&stream)?;
    let queueing = clock.elapsed();

    // `query` answers at once, where `synchronize` would wait. If the GPU fails, it gives the error.
    let (mut tested, mut primes) = (0u64, 0u64);
    while done.query()? == EventStatus::NotReady {
        tested += 1;
        primes += u64::from(is_prime(tested));
    }

    report.time("host, to queue the work", queueing);
    report.time("device, to do it", done.elapsed(&start)?);
    report.measure("numbers the host tested meanwhile", tested as f64, Unit::Count);
    report.measure("primes among them", primes as f64, Unit::Count);
    report.check_each("square roots", &roots, |i| numbers[i].isqrt());
    Ok(())
}

/// One piece of the host's own work. It is small, so the host soon notices that the GPU is done.
fn is_prime(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}
