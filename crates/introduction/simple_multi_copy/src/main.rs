//! An upload, a kernel and a download can overlap, if the GPU has a copy engine for each direction.
//!
//! Each batch of samples is uploaded, filtered and downloaded. In one stream those stages take turns.
//! In several they form a pipeline, which at best runs at the pace of its slowest stage. In the
//! timeline, look down a column for the three kinds of work at the same time.

mod pipeline;

use std::process::ExitCode;
use std::time::Duration;

use cust::memory::LockedBuffer;
use harness::{Gpu, Report, Result, Timeline, Unit, count};
use pipeline::{Job, Marks, STAGES};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Samples in all [default: 2^24, or 2^17 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Batches to cut them into
    #[arg(long, default_value_t = 8, value_parser = count(1..=1024usize))]
    batches: usize,

    /// Streams for the overlapped run
    #[arg(long, default_value_t = 3, value_parser = count(1..=64usize))]
    streams: usize,

    /// Samples in each sum, which sets the kernel's time [default: 256, or 16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 12))]
    window: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 17));
    let window = args.window.unwrap_or(gpu.default_size(256, 16));
    let batch = n.div_ceil(args.batches);
    let batches = n.div_ceil(batch);
    let streams = args.streams.min(batches);
    // The device holds only one batch for each stream, so the whole need not fit there.
    gpu.require_memory("--n", n, (2 * size_of::<u32>() * streams).div_ceil(batches))?;

    // A copy overlaps other work only if its host memory is pinned (page-locked).
    let mut samples = LockedBuffer::new(&0u32, n)?;
    let mut sums = LockedBuffer::new(&0u32, n)?;
    let mut rng = harness::rng(1);
    samples.fill_with(|| rng.random());
    let expected: Vec<u32> =
        samples.chunks(batch).flat_map(|batch| moving_sums(batch, window)).collect();

    let job = Job { gpu, samples: &samples, batch, window };
    let serial = job.measure(1, &mut sums)?;
    report.check_each("serial", &sums, |i| expected[i]);
    let overlapped = job.measure(streams, &mut sums)?;
    report.check_each("overlapped", &sums, |i| expected[i]);

    let mut timeline = Timeline::default();
    draw(&mut timeline, &serial, |_| "serial".to_owned());
    draw(&mut timeline, &overlapped, |batch| format!("stream {}", batch % streams));
    report.show(timeline);

    // In the serial run no stage waits for another stream's, so these are the stages' own times.
    let stage_times = [0, 1, 2].map(|stage| time_in_stage(&serial, stage));
    for (stage, time) in STAGES.into_iter().zip(stage_times) {
        report.time(format!("all {stage}s"), time);
    }
    let serial = pipeline::total(&serial);
    let overlapped = pipeline::total(&overlapped);
    let slowest = stage_times.into_iter().max().unwrap_or_default();
    report.time("serial", serial);
    report.time("overlapped", overlapped);
    report.measure("overlapped / serial", overlapped.div_duration_f64(serial), Unit::Ratio);
    report.measure("slowest stage / serial", slowest.div_duration_f64(serial), Unit::Ratio);
    Ok(())
}

/// The time that all batches together spent in one stage.
fn time_in_stage(batches: &[Marks], stage: usize) -> Duration {
    batches.iter().map(|marks| marks[stage + 1] - marks[stage]).sum()
}

/// Adds each batch's stages to the row that `row` names for it.
fn draw(timeline: &mut Timeline, batches: &[Marks], row: impl Fn(usize) -> String) {
    for (batch, marks) in batches.iter().enumerate() {
        for (stage, span) in STAGES.into_iter().zip(marks.windows(2)) {
            timeline.add(&row(batch), stage, span[0]..span[1]);
        }
    }
}

/// The reference: each sum is the previous one, plus the sample that enters and less the one that leaves.
fn moving_sums(samples: &[u32], window: usize) -> impl Iterator<Item = u32> {
    let leaving = std::iter::repeat_n(&0, window).chain(samples);
    samples.iter().zip(leaving).scan(0u32, |sum, (&enters, &leaves)| {
        *sum = sum.wrapping_add(enters).wrapping_sub(leaves);
        Some(*sum)
    })
}
