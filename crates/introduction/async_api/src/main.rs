//! A call that gives the GPU work returns before the work is done, and leaves the host free.
//!
//! The host queues an upload, a kernel and a download, and then searches for primes until an event says
//! that the GPU has finished. In the output, compare the time to queue the work with the time that
//! the device took, and see how far the host got meanwhile.

use std::process::ExitCode;
use std::time::Instant;

use cust::event::EventStatus;
use cust::memory::LockedBuffer;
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

    // A `LockedBuffer` is pinned (page-locked) memory, which the GPU can copy by itself. A `Vec` is
    // pageable: the driver has to stage it through a pinned buffer, and the call may block meanwhile.
    let mut numbers = LockedBuffer::new(&0u32, n)?;
    let mut roots = LockedBuffer::new(&harness::poison_value::<u32>(), n)?;
    let mut rng = harness::rng(1);
    numbers.fill_with(|| rng.random());
    let mut device_numbers = DeviceBuffer::<u32>::zeroed(n)?;
    let mut device_roots = harness::poisoned::<u32>(n)?;

    let kernel = gpu.kernel(kernels::square_roots)?;
    let config = LaunchConfig::covering(n, 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let start = Event::new(EventFlags::DEFAULT)?;
    let done = Event::new(EventFlags::DEFAULT)?;
    let mut tested = 0u64;
    let mut primes = 0u64;

    // A scope queues work, and waits for it at its end. Until then it borrows the buffers, so the
    // host cannot read `roots` too early.
    let queueing = simt_host::scope(|scope| {
        // A lent buffer can be used by several launches and copies.
        let device_numbers = scope.lend(&mut device_numbers);
        let device_roots = scope.lend(&mut device_roots);

        // A kernel's first launch is slow, so warm up before the clock starts.
        scope.launch(&kernel, config, &stream, (device_numbers, device_roots))?;
        scope.poison(device_roots, &stream)?;
        scope.synchronize(&stream)?;

        // None of these five calls waits. The device runs them later, in the stream's order.
        let clock = Instant::now();
        start.record(&stream)?;
        scope.upload(device_numbers, &numbers, &stream)?;
        scope.launch(&kernel, config, &stream, (device_numbers, device_roots))?;
        scope.download(&mut roots, device_roots, &stream)?;
        done.record(&stream)?;
        let queueing = clock.elapsed();

        // `query` returns at once, where `synchronize` would wait. If the GPU fails, it gives the error.
        while done.query()? == EventStatus::NotReady {
            tested += 1;
            primes += u64::from(is_prime(tested));
        }
        Ok(queueing)
    })?;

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
