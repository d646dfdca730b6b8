//! Zero-copy: a kernel can use pinned (page-locked) host memory in place. Each access crosses the bus.
//!
//! A copy moves the whole table once, and a kernel that works in place moves what it touches, each
//! time that it touches it. In the output, see the winner change from the first column to the last.

mod jobs;

use std::ops::Deref;
use std::process::ExitCode;

use anyhow::ensure;
use cust::device::DeviceAttribute;
use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, Waived, count};
use jobs::Job;
use rand::RngExt;
use simt::View;
use simt_host::{Arg, Registered, Timer};

#[derive(clap::Args)]
struct Args {
    /// Entries in the table [default: 2^25, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Entries that the sparse job fetches
    #[arg(long, default_value_t = 1000, value_parser = count(1..=1usize << 24))]
    lookups: usize,

    /// Times that the heavy job reads the whole table
    #[arg(long, default_value_t = 8, value_parser = count(2..=100u32))]
    passes: u32,

    /// Register a table that is in ordinary memory, and do not have the driver allocate it
    #[arg(long)]
    use_generic_memory: bool,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let can_map = gpu.device().get_attribute(DeviceAttribute::CanMapHostMemory)? != 0;
    ensure!(can_map, Waived::because("this device cannot map the host's memory"));
    let n = args.n.unwrap_or(gpu.default_size(1 << 25, 1 << 16));
    gpu.require_memory("--n", n, size_of::<u32>())?;

    let mut rng = harness::rng(1);
    let table: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let jobs = [Job::lookups(args.lookups, n)?, Job::passes(1, n), Job::passes(args.passes, n)];
    // The device cannot wait for a page to be swapped in, so either way the memory is pinned.
    if args.use_generic_memory {
        compare(&Registered::new(table)?, &jobs, gpu, report)
    } else {
        compare(&LockedBuffer::from_slice(&table)?, &jobs, gpu, report)
    }
}

/// Runs each job on `table` itself, and on a copy of it in the device's memory.
fn compare<Host>(table: &Host, jobs: &[Job], gpu: &Gpu, report: &mut Report) -> Result<()>
where
    Host: Deref<Target = [u32]>,
    for<'a> &'a Host: Arg<View<u32>>,
{
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut copy = harness::poisoned::<u32>(table.len())?;
    let mut rows = [("in place", Vec::new()), ("copy first", Vec::new())];
    for job in jobs {
        let expected = job.on_the_host(table);
        for ((way, times), copy_first) in rows.iter_mut().zip([false, true]) {
            // The kernels write their results straight into the host's memory, so none is downloaded.
            let mut results = LockedBuffer::new(&harness::poison_value(), expected.len())?;
            let mut timer = Timer::new(&stream);
            simt_host::scope(|scope| {
                let copy = scope.lend(&mut copy);
                let results = scope.lend(&mut results);
                scope.poison(copy, &stream)?;
                for _ in 0..gpu.default_size(5, 1) {
                    if copy_first {
                        timer.time(|| {
                            scope.upload(copy, &table[..], &stream)?;
                            job.queue(scope, gpu, &stream, copy, results)
                        })?;
                    } else {
                        timer.time(|| job.queue(scope, gpu, &stream, table, results))?;
                    }
                }
                Ok(())
            })?;
            times.push(timer.median()?.as_secs_f64() * 1e3);
            report.check_each(format!("{way}, {job}"), &results, |i| expected[i]);
        }
    }
    let cases: Vec<_> = jobs.iter().map(Job::to_string).collect();
    report.comparison("milliseconds", Unit::Milliseconds, &cases, &rows);
    Ok(())
}
