//! Kernels that are too small to fill a GPU can share it, if each has a stream of its own.
//!
//! A last kernel needs all their results. Events make its stream wait for the others on the device,
//! while the host goes on. In the timeline, see the sum start when the slowest kernel has ended.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::{Gpu, LaunchConfig, Report, Result, Timeline, Unit, count};
use kernels::Span;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Kernels to run side by side
    #[arg(long, default_value_t = 8, value_parser = count(1..=128usize))]
    nkernels: usize,
}

/// The work of one kernel.
struct Job {
    number: u64,
    nanoseconds: u64,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { nkernels }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let (mut rng, unit) = (harness::rng(1), gpu.default_size(1_000_000, 200_000));
    let jobs: Vec<_> = (0..nkernels)
        .map(|_| Job {
            number: rng.random_range(1..1 << 20),
            nanoseconds: rng.random_range(4..=12) * unit,
        })
        .collect();
    let expected: u64 = jobs.iter().map(|job| job.number.pow(2)).sum();

    // A kernel's first launch may load its code, which waits for the kernels that are running.
    fork_and_join(gpu, &jobs[..1], 1)?;

    let (mut timeline, mut times) = (Timeline::default(), Vec::new());
    for (name, streams) in [("serial", 1), ("concurrent", nkernels)] {
        let (total, spans) = fork_and_join(gpu, &jobs, streams)?;
        report.check_eq(format!("{name}, sum"), total, expected);

        // CUDA promises order within a stream and across an event. Overlap it only allows.
        let in_order = (0..nkernels).map(|k| {
            let (span, next) = (spans[k], spans[(k + streams).min(nkernels)]);
            let holds = [span.start, span.end, next.start, next.end].is_sorted();
            holds
                .then_some(())
                .ok_or_else(|| format!("ran at {span:?}, and its successor at {next:?}"))
        });
        report.check_all(format!("{name}, order"), in_order);

        let origin = spans.iter().map(|span| span.start).min().unwrap_or_default();
        let since = |stamp: u64| Duration::from_nanos(stamp.saturating_sub(origin));
        for (k, span) in spans.iter().enumerate() {
            let (row, kind) = match (name, k == nkernels) {
                ("serial", is_sum) => (name.to_owned(), if is_sum { "sum" } else { "square" }),
                (_, false) => (format!("stream {k}"), "square"),
                (_, true) => ("joined".to_owned(), "sum"),
            };
            timeline.add(&row, kind, since(span.start)..since(span.end));
        }
        times.push(since(spans[nkernels].end));
        report.time(name, since(spans[nkernels].end));
    }
    report.show(timeline);
    report.measure("serial / concurrent", times[0].div_duration_f64(times[1]), Unit::Ratio);
    Ok(())
}

/// Deals the jobs out over `streams`, and sums their results in one more. The sum's span comes last.
fn fork_and_join(gpu: &Gpu, jobs: &[Job], streams: usize) -> Result<(u64, Vec<Span>)> {
    let (slow_square, sum) = (gpu.kernel(kernels::slow_square)?, gpu.kernel(kernels::sum)?);
    let (squares, mut total) = (harness::poisoned(jobs.len())?, harness::poisoned(1)?);
    let spans = harness::poisoned(jobs.len() + 1)?;
    let new_stream = || Stream::new(StreamFlags::DEFAULT, None);
    let forks = (0..streams).map(|_| new_stream()).collect::<Result<Vec<_>, _>>()?;
    let joined = new_stream()?;
    let one_thread = LaunchConfig::new(1, 1);

    for (k, (job, stream)) in jobs.iter().zip(forks.iter().cycle()).enumerate() {
        let arguments = (job.number, job.nanoseconds, &mut squares.index(k), &mut spans.index(k));
        // SAFETY: no other job has these two elements, and they outlive the wait for `joined`.
        unsafe { slow_square.launch(one_thread, stream, arguments)? };
    }
    for stream in &forks {
        // An event that takes no time stamp is the cheapest kind to wait for.
        let done = Event::new(EventFlags::DISABLE_TIMING)?;
        done.record(stream)?;
        // This returns at once. It is what comes later in `joined` that waits.
        joined.wait_event(done, StreamWaitEventFlags::DEFAULT)?;
    }
    // SAFETY: the events keep this kernel back until nothing writes `squares` any more.
    unsafe {
        sum.launch(one_thread, &joined, (&squares, &mut total, &mut spans.index(jobs.len())))?
    };
    joined.synchronize()?;
    Ok((total.as_host_vec()?[0], spans.as_host_vec()?))
}
