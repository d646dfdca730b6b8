//! A stream's priority decides whose block goes next when a multiprocessor has room.
//!
//! A long kernel fills the GPU many times over, and a short, urgent one is launched just after it. In
//! the timeline, see the urgent one wait to the end at equal priority, and cut in at a higher one.
//! Blocks that are running finish first, so it still waits for about one block's time.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use cust::context::CurrentContext;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timeline, Unit, Waived, count};
use kernels::THREADS;
use rand::{Rng, RngExt};

const JOBS: [&str; 2] = ["long", "urgent"];

/// How long each block lasts on a GPU.
const BLOCK_TIME: Duration = Duration::from_micros(500);

#[derive(clap::Args)]
struct Args {
    /// Times that the long kernel's blocks fill the device [default: 16, or 4 on the CPU device]
    #[arg(long, value_parser = count(1..=256usize))]
    waves: Option<usize>,
}

/// One kernel's stream and buffers.
struct Job {
    stream: Stream,
    input: DeviceBuffer<u32>,
    squares: DeviceBuffer<u32>,
    spans: DeviceBuffer<[u64; 2]>,
}

/// What one kernel wrote, for each of its blocks.
struct Outcome {
    squares: Vec<u32>,
    /// Starts and ends, in nanoseconds on the device's wall clock.
    spans: Vec<[u64; 2]>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // A lower number is a higher priority, and a stream that asks for none gets the least.
    let range = CurrentContext::get_stream_priority_range()?;
    let low = range.least;
    let high = range.greatest;
    anyhow::ensure!(low != high, Waived::because("this device has only one stream priority"));
    report.show(format!("Priorities go from {low}, the least, to {high}, the greatest."));

    // Priority matters only while blocks are waiting for room, so the sizes are in waves. A wave is
    // as many blocks as the device holds at once, by the occupancy calculator.
    let waves = args.waves.unwrap_or(gpu.default_size(16, 4));
    let wave = gpu.kernel(kernels::slow_squares)?.resident_blocks(THREADS, 0)? as usize;
    let mut rng = harness::rng(1);
    let long = random_values(&mut rng, waves * wave);
    let urgent = random_values(&mut rng, waves.div_ceil(4) * wave);
    let inputs = [long, urgent];

    // The first launch may have to load the kernel.
    race(gpu, &[vec![1], vec![1]], [low, high])?;

    let mut timeline = Timeline::default();
    let mut rows = Vec::new();
    let mut slowest_launches = Duration::ZERO;
    for (name, priorities) in [("equal", [low, low]), ("prioritised", [low, high])] {
        let (outcomes, launching) = race(gpu, &inputs, priorities)?;
        slowest_launches = slowest_launches.max(launching);
        let starts = outcomes.iter().flat_map(|outcome| &outcome.spans).map(|&[start, _]| start);
        let origin = starts.min().unwrap_or_default();
        let since = |stamp: u64| Duration::from_nanos(stamp.saturating_sub(origin));

        let mut ends = Vec::new();
        for ((job, input), Outcome { squares, spans }) in JOBS.iter().zip(&inputs).zip(&outcomes) {
            let row = format!("{name}, {job}");
            report.check_each(&row, squares, |block| input[block] * input[block]);
            for &[start, end] in spans {
                timeline.add(&row, job, since(start)..since(end));
            }
            let end = spans.iter().map(|&[_, end]| since(end)).max().unwrap_or_default();
            ends.push(end.as_secs_f64() * 1e3);
        }
        rows.push((name, ends));
    }
    report.show(timeline);
    report.comparison("ms until the end of", Unit::Milliseconds, &JOBS, &rows);
    let ratio = rows[1].1[1] / rows[0].1[1];
    report.measure("urgent, prioritised / equal", ratio, Unit::Ratio);

    // The urgent kernel can cut in only if it comes while at least two waves are still to start.
    let came_in_time = slowest_launches < BLOCK_TIME * waves.saturating_sub(2) as u32;
    // On a GPU that other programs share, both kernels can be queued before either gets its turn.
    let urgent_ends_first = |row: usize| rows[row].1[1] < rows[row].1[0];
    if gpu.is_cpu() {
        return Ok(());
    }
    if !came_in_time {
        report.show("The effect of priority is not checked: too few blocks were still waiting at the second launch.");
    } else if urgent_ends_first(0) {
        report.show(
            "The effect of priority is not checked: the urgent kernel came first without it.",
        );
    } else {
        let cut_in = urgent_ends_first(1) && ratio < 0.9;
        report.check_eq("priority lets the urgent kernel end first", cut_in, true);
    }
    Ok(())
}

/// Launches a kernel for each input, one right after the other, in streams of these priorities.
/// Also gives the time that the host took to launch both.
fn race(
    gpu: &Gpu,
    inputs: &[Vec<u32>; 2],
    priorities: [i32; 2],
) -> Result<(Vec<Outcome>, Duration)> {
    let kernel = gpu.kernel(kernels::slow_squares)?;
    let duration = gpu.default_size(BLOCK_TIME, BLOCK_TIME / 10).as_nanos() as u64;
    // Make every buffer before the first launch. Uploads and fills use the default stream, which would
    // wait for the long kernel.
    let mut jobs = Vec::new();
    for (input, priority) in inputs.iter().zip(priorities) {
        let stream = Stream::new(StreamFlags::DEFAULT, Some(priority))?;
        jobs.push(Job {
            stream,
            input: DeviceBuffer::from_slice(input)?,
            squares: harness::poisoned(input.len())?,
            spans: harness::poisoned(input.len())?,
        });
    }

    // Neither launch waits. The scope waits for both streams at its end.
    let launching = simt_host::scope(|scope| {
        let start = Instant::now();
        for Job { stream, input, squares, spans } in &mut jobs {
            let config = LaunchConfig::new(input.len() as u32, THREADS);
            scope.launch(&kernel, config, stream, (&*input, duration, squares, spans))?;
        }
        Ok(start.elapsed())
    })?;

    let mut outcomes = Vec::new();
    for Job { squares, spans, .. } in &jobs {
        outcomes.push(Outcome { squares: squares.as_host_vec()?, spans: spans.as_host_vec()? });
    }
    Ok((outcomes, launching))
}

/// Values whose squares fit in 32 bits.
fn random_values(rng: &mut impl Rng, len: usize) -> Vec<u32> {
    (0..len).map(|_| rng.random_range(1..1 << 16)).collect()
}
