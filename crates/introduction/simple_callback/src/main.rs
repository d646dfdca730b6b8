//! A stream can call back into the host when its work is done, so no thread has to wait or poll.
//!
//! Several CPU threads each queue a job and end. The main thread checks the jobs as their callbacks
//! announce them. In the output, the order of the checks is the order in which the jobs finished.

use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Context as _, anyhow};
use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;
use simt_host::DriverError;

#[derive(clap::Args)]
struct Args {
    /// How many jobs, each with its own CPU thread and stream
    #[arg(long, default_value_t = 8, value_parser = count(1..=256usize))]
    workloads: usize,

    /// Integers in each job
    #[arg(long, default_value_t = 100_000, value_parser = count(1..=1usize << 24))]
    n: usize,
}

/// A job in flight. It owns all that the queued work uses.
struct Job {
    input: LockedBuffer<i32>,
    output: LockedBuffer<i32>,
    values: DeviceBuffer<i32>,
    stream: Stream,
}

impl Drop for Job {
    /// Normally the work has ended by now. After an error it may not have, and still needs the buffers.
    fn drop(&mut self) {
        let _ = self.stream.synchronize();
    }
}

/// What a callback sends: which job has ended, and how.
type Finished = (usize, Result<(), DriverError>);

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let gpus = gpu.all()?;
    gpu.require_memory_for(
        [("--n", args.n), ("--workloads", args.workloads)],
        |[n, workloads]| n.saturating_mul(workloads.div_ceil(gpus.len()) * size_of::<i32>()),
    )?;
    report.measure("devices", gpus.len().min(args.workloads) as f64, Unit::Count);

    let (sender, finished) = mpsc::channel();
    let jobs = queue_from_threads(&gpus, &args, &sender)?;
    // Leave the callbacks with the only senders. One that panics drops its own, so `recv` cannot hang.
    drop(sender);

    for _ in &jobs {
        let (id, status) = finished.recv().context("a callback ended without reporting")?;
        status.with_context(|| format!("workload {id} failed"))?;
        let Job { input, output, .. } = &jobs[id];
        report.check_each(format!("workload {id}"), output, |i| input[i] + id as i32 + 1);
    }
    Ok(())
}

/// Starts a CPU thread for each job, and gives the jobs once all are queued.
fn queue_from_threads(gpus: &[Gpu], args: &Args, finished: &Sender<Finished>) -> Result<Vec<Job>> {
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for id in 0..args.workloads {
            let gpu = &gpus[id % gpus.len()];
            let finished = finished.clone();
            threads.push(scope.spawn(move || queue_job(gpu, id, args.n, finished)));
        }

        let mut jobs = Vec::new();
        for thread in threads {
            let queued = thread.join().map_err(|_| anyhow!("a thread panicked"))?;
            jobs.push(queued?);
        }
        Ok(jobs)
    })
}

/// Queues one job, and returns without waiting for any of it.
fn queue_job(gpu: &Gpu, id: usize, n: usize, finished: Sender<Finished>) -> Result<Job> {
    gpu.make_current()?;
    let add = gpu.kernel(kernels::add)?;

    // The copies are asynchronous only because a `LockedBuffer` is pinned (page-locked) memory.
    let mut job = Job {
        input: LockedBuffer::new(&0, n)?,
        output: LockedBuffer::new(&harness::poison_value(), n)?,
        values: harness::poisoned(n)?,
        stream: Stream::new(StreamFlags::DEFAULT, None)?,
    };
    let mut rng = harness::rng(id as u64);
    job.input.fill_with(|| rng.random_range(-1_000_000..1_000_000));

    // A `simt_host::scope` would make this thread wait for the work. Here the work outlives the
    // thread, so the compiler cannot check the buffers' lifetimes, and these calls are `unsafe`.
    let config = LaunchConfig::covering(n, 256);
    // SAFETY: `job` keeps both buffers until its stream is idle, and nothing writes `input` again.
    unsafe { job.values.async_copy_from(&job.input, &job.stream)? };
    // SAFETY: `job` keeps `values` until its stream is idle, and no other stream uses it.
    unsafe { add.launch(config, &job.stream, (&mut job.values, id as i32 + 1))? };
    // SAFETY: `job` keeps `output` too, and the host reads it only after the callback has reported.
    unsafe { job.values.async_copy_to(&mut job.output, &job.stream)? };

    // The callback runs on the driver's thread, where CUDA calls are forbidden. It only sends a message.
    simt_host::on_completion(&job.stream, move |status| _ = finished.send((id, status)))?;
    Ok(job)
}
