//! Fills a buffer with random numbers from cuRAND's Mersenne Twister for graphics processors, MTGP32.
//!
//! The sample has no kernel of its own: the library's calls go into a stream as launches do. cuRAND can
//! run the same generator on the CPU, and the two must agree in every number.

mod statistics;

use std::process::ExitCode;

use cuda_libraries::curand::{Generator, HostGenerator, Pseudo};
use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Numbers to generate in each call
    #[arg(long, default_value_t = 2_400_000, value_parser = count(1..=1usize << 30))]
    count: usize,

    /// The generator's seed
    #[arg(long, default_value_t = 777)]
    seed: u64,
}

const TIMED_RUNS: usize = 11;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { count, seed }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let generator = Generator::pseudo(gpu, Pseudo::Mtgp32, seed)?;
    gpu.require_memory("--count", count, 2 * size_of::<f32>())?;
    let mut device_numbers = harness::poisoned::<f32>(count)?;
    let mut numbers = LockedBuffer::new(&f32::NAN, count)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        // 1. The first call sets up the generator's state. Its numbers are the ones that are checked.
        let device_numbers = scope.lend(&mut device_numbers);
        generator.uniform::<f32>(scope, device_numbers, &stream)?;
        scope.download(&mut numbers, device_numbers, &stream)?;

        // 2. Each later call goes on in the sequence.
        for _ in 0..TIMED_RUNS {
            timer.time(|| generator.uniform::<f32>(scope, device_numbers, &stream))?;
        }
        Ok(())
    })?;
    let time = timer.median()?;
    let microseconds = time.as_nanos().max(1) as f64 / 1e3;
    report.time("one call", time);
    report.measure("numbers in a microsecond", (count as f64 / microseconds).round(), Unit::Count);

    // 3. The same generator on the CPU. Both are cuRAND, so the numbers' statistics are checked too.
    let mut expected = vec![f32::NAN; count];
    HostGenerator::pseudo(gpu, Pseudo::Mtgp32, seed)?.uniform(&mut expected)?;
    report.check_each("the same as on the CPU", &numbers, |i| expected[i]);
    statistics::check(report, &numbers);
    Ok(())
}
