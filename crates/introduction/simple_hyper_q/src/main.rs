//! Streams share a few hardware work queues, and the GPU takes the work in each queue in order.
//!
//! Each stream here gets two kernels, and the second must wait for the first. While it waits at the
//! head of a queue, it can hold up other streams' kernels behind it: a false dependency. Hyper-Q is
//! having many queues, 8 unless `CUDA_DEVICE_MAX_CONNECTIONS` asks for 1 to 32. In the timeline, look
//! for depth-first streams that start late although they need nothing.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timeline, Unit, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Streams, each with a pair of kernels [default: 16, or 4 on the CPU device]
    #[arg(long, value_parser = count(1..=128usize))]
    nstreams: Option<usize>,
}

/// The order in which the host issues the kernels. All three ask for the same results.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// Everything in one stream.
    Serial,
    /// A stream's pair, and then the next stream's. In one queue, only a second kernel and the next
    /// pair's first could overlap, so `n` pairs would last as long as `n + 1` kernels.
    DepthFirst,
    /// All first kernels, and then all second ones. No kernel that is ready is behind one that waits.
    BreadthFirst,
}

/// The start and the end of a kernel, in nanoseconds on the device's wall clock.
type Span = [u64; 2];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.nstreams.unwrap_or(gpu.default_size(16, 4));
    let duration = gpu.default_size(10_000_000, 1_000_000);
    let mut rng = harness::rng(1);
    let numbers: Vec<u32> = (0..n).map(|_| rng.random_range(1..1_000_000)).collect();

    // Warm up, since the first launch may have to load the kernel.
    issue(gpu, Order::Serial, &numbers[..1], 0)?;

    let mut timeline = Timeline::default();
    let mut rows = Vec::new();
    for (name, order) in [
        ("serial", Order::Serial),
        ("depth-first", Order::DepthFirst),
        ("breadth-first", Order::BreadthFirst),
    ] {
        let (results, spans) = issue(gpu, order, &numbers, duration)?;
        report.check_each(format!("{name}, results"), &results, |pair| numbers[pair] * 100 + 12);
        // CUDA promises the order within a pair, so that is checked. False dependencies are only measured.
        let in_order = spans.chunks(2).map(ran_in_order);
        report.check_all(format!("{name}, order in each pair"), in_order);

        let origin = spans.iter().map(|&[start, _]| start).min().unwrap_or_default();
        let since_origin = |stamp: u64| Duration::from_nanos(stamp.saturating_sub(origin));
        // The serial run is left out of the drawing, where it would dwarf the other two.
        if order != Order::Serial {
            for (k, &[start, end]) in spans.iter().enumerate() {
                let row = format!("{name} {}", k / 2);
                let kind = ["first", "second"][k % 2];
                timeline.add(&row, kind, since_origin(start)..since_origin(end));
            }
        }

        let time = spans.iter().map(|&[_, end]| since_origin(end)).max().unwrap_or_default();
        let time_in_kernels = time.as_nanos() as f64 / duration as f64;
        let most =
            spans.iter().map(|&[start, _]| running_at(start, &spans)).max().unwrap_or_default();
        report.tabulated(|report| {
            report.time(name, time);
            report.measure(format!("{name}, most at once"), most as f64, Unit::Count);
        });
        rows.push([name.to_owned(), format!("{time_in_kernels:.1}"), most.to_string()]);
    }
    rows.push([
        "depth-first in one queue, in theory".into(),
        (n + 1).to_string(),
        n.min(2).to_string(),
    ]);
    report.show(timeline);
    report.table(["order", "time, in kernels", "most at once"], rows);
    Ok(())
}

/// Has a pair of kernels append 1 and then 2 to each number. Gives the results, and two spans for each.
fn issue(gpu: &Gpu, order: Order, numbers: &[u32], duration: u64) -> Result<(Vec<u32>, Vec<Span>)> {
    let kernel = gpu.kernel(kernels::append_digit)?;
    let one_thread = LaunchConfig::new(1, 1);
    let n = numbers.len();
    let mut numbers = DeviceBuffer::from_slice(numbers)?;
    let mut spans = harness::poisoned::<Span>(2 * n)?;

    let stream_count = if order == Order::Serial { 1 } else { n };
    let mut streams = Vec::new();
    for _ in 0..stream_count {
        streams.push(Stream::new(StreamFlags::DEFAULT, None)?);
    }

    // A scope queues work, and waits for all of its streams at its end.
    simt_host::scope(|scope| {
        let numbers = scope.lend(&mut numbers);
        let spans = scope.lend(&mut spans);
        for launch in 0..2 * n {
            // Which pair this launch belongs to, and whether it is the pair's first kernel or second.
            let (pair, step) = match order {
                Order::Serial | Order::DepthFirst => (launch / 2, launch % 2),
                Order::BreadthFirst => (launch % n, launch / n),
            };
            let stream = &streams[pair % stream_count];
            let number = numbers.slice(pair..pair + 1);
            let digit = step as u32 + 1;
            let slot = 2 * pair + step;
            let span = spans.slice(slot..slot + 1);
            scope.launch(&kernel, one_thread, stream, (number, digit, duration, span))?;
        }
        Ok(())
    })?;
    Ok((numbers.as_host_vec()?, spans.as_host_vec()?))
}

/// Checks that a pair's first kernel had ended when its second started.
fn ran_in_order(pair: &[Span]) -> Result<(), String> {
    if pair.as_flattened().is_sorted() { Ok(()) } else { Err(format!("ran at {pair:?}")) }
}

/// The number of kernels that were running at the time `now`.
fn running_at(now: u64, spans: &[Span]) -> usize {
    spans.iter().filter(|&&[start, end]| start <= now && now < end).count()
}
