//! Kernels that are too small to fill a GPU can share it, if each has a stream of its own.
//!
//! A last kernel needs all their results. Events make its stream wait for the others on the device,
//! while the host goes on. In the timeline, see the sum start when the slowest kernel has ended.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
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
    let mut rng = harness::rng(1);
    let nanoseconds_per_step = gpu.default_size(1_000_000, 200_000);
    let jobs: Vec<_> = (0..nkernels)
        .map(|_| Job {
            number: rng.random_range(1..1 << 20),
            nanoseconds: rng.random_range(4..=12) * nanoseconds_per_step,
        })
        .collect();
    let expected: u64 = jobs.iter().map(|job| job.number.pow(2)).sum();

    // Warm up. A kernel's first launch may load its code, and loading waits for running kernels.
    fork_and_join(gpu, &jobs[..1], 1)?;

    let mut timeline = Timeline::default();
    let mut times = Vec::new();
    for (name, streams) in [("serial", 1), ("concurrent", nkernels)] {
        let (total, spans) = fork_and_join(gpu, &jobs, streams)?;
        report.check_eq(format!("{name}, sum"), total, expected);

        // CUDA promises order within a stream and across an event, so that is checked. It may overlap
        // kernels in different streams, but does not promise to, so the overlap is only drawn.
        let in_order = (0..nkernels).map(|k| {
            // A kernel's successor is the next one in its stream, or else the sum.
            let successor = (k + streams).min(nkernels);
            ran_in_order(spans[k], spans[successor])
        });
        report.check_all(format!("{name}, order"), in_order);

        let origin = spans.iter().map(|span| span.start).min().unwrap_or_default();
        let since_origin = |stamp: u64| Duration::from_nanos(stamp.saturating_sub(origin));
        for (k, span) in spans.iter().enumerate() {
            let is_sum = k == nkernels;
            let kind = if is_sum { "sum" } else { "square" };
            let row = match name {
                "serial" => name.to_owned(),
                _ if is_sum => "joined".to_owned(),
                _ => format!("stream {k}"),
            };
            timeline.add(&row, kind, since_origin(span.start)..since_origin(span.end));
        }
        let time = since_origin(spans[nkernels].end);
        report.time(name, time);
        times.push(time);
    }
    report.show(timeline);
    report.measure("serial / concurrent", times[0].div_duration_f64(times[1]), Unit::Ratio);
    Ok(())
}

/// Spreads the jobs round-robin over `streams` streams, and sums their results in one more stream.
///
/// Gives the sum, and when each kernel ran. The sum's span comes last.
fn fork_and_join(gpu: &Gpu, jobs: &[Job], streams: usize) -> Result<(u64, Vec<Span>)> {
    let slow_square = gpu.kernel(kernels::slow_square)?;
    let sum = gpu.kernel(kernels::sum)?;
    let one_thread = LaunchConfig::new(1, 1);

    let n = jobs.len();
    let mut squares = harness::poisoned::<u64>(n)?;
    let mut total = harness::poisoned::<u64>(1)?;
    let mut spans = harness::poisoned::<Span>(n + 1)?;

    let mut forks = Vec::new();
    for _ in 0..streams {
        forks.push(Stream::new(StreamFlags::DEFAULT, None)?);
    }
    let joined = Stream::new(StreamFlags::DEFAULT, None)?;

    // A scope queues work, and waits for all of its streams at its end.
    simt_host::scope(|scope| {
        let squares = scope.lend(&mut squares);
        let spans = scope.lend(&mut spans);

        // Fork. Each job writes its own element of `squares` and of `spans`.
        for (k, job) in jobs.iter().enumerate() {
            let square = squares.slice(k..k + 1);
            let span = spans.slice(k..k + 1);
            let arguments = (job.number, job.nanoseconds, square, span);
            scope.launch(&slow_square, one_thread, &forks[k % streams], arguments)?;
        }

        // Join. The host does not wait here: only the later work in `joined` does.
        for stream in &forks {
            let done = scope.record_event(stream)?;
            scope.wait_event(&joined, &done)?;
        }
        scope.launch(&sum, one_thread, &joined, (squares, &mut total, spans.slice(n..n + 1)))
    })?;
    Ok((total.as_host_vec()?[0], spans.as_host_vec()?))
}

/// Checks that one kernel had ended when its successor started.
fn ran_in_order(span: Span, next: Span) -> Result<(), String> {
    if [span.start, span.end, next.start, next.end].is_sorted() {
        Ok(())
    } else {
        Err(format!("ran at {span:?}, and its successor at {next:?}"))
    }
}
