//! A GPU can compute and copy at the same time, if the two are in different streams.
//!
//! The work is a kernel and the download of its results. Cut into pieces with a stream each, one
//! piece is copied while the next is computed. In the output, compare `overlapped` with `sequential`,
//! and see in the timeline where the time went.

mod pipeline;

use std::ops::DerefMut;
use std::process::ExitCode;
use std::time::Duration;

use cust::context::ContextFlags;
use cust::memory::LockedBuffer;
use harness::{Gpu, Report, Result, Timeline, Unit, count};
use pipeline::{MULTIPLIER, Pipeline, Stages};
use simt_host::Registered;

#[derive(clap::Args)]
struct Args {
    /// Integers to compute and download [default: 2^24, or 2^20 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Streams to spread them over
    #[arg(long, default_value_t = 4, value_parser = count(1..=64usize))]
    streams: usize,

    /// Steps of the kernel for each integer [default: as many as make it last as long as the copy]
    #[arg(long, value_parser = count(1..=MAX_ROUNDS))]
    rounds: Option<u32>,

    /// How the CPU waits: 0 as the driver sees fit, 1 spinning, 2 yielding, 4 asleep
    #[arg(long, value_name = "0|1|2|4", default_value = "0", value_parser = sync_method)]
    sync_method: ContextFlags,

    /// Page-lock ordinary memory by registering it (the default)
    #[arg(long)]
    use_generic_memory: bool,

    /// Have the driver allocate page-locked memory
    #[arg(long, conflicts_with = "use_generic_memory")]
    use_cuda_malloc_host: bool,
}

const MAX_ROUNDS: u32 = 1 << 16;

fn sync_method(text: &str) -> Result<ContextFlags, &'static str> {
    let known = text.parse().ok().filter(|method| [0, 1, 2, 4].contains(method));
    known.and_then(ContextFlags::from_bits).ok_or("give 0, 1, 2 or 4")
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 20));
    gpu.require_memory("--n", n, size_of::<u32>())?;
    gpu.context().set_flags(args.sync_method)?;

    // A copy overlaps other work only if its host memory is pinned (page-locked). The copy engine
    // fills it without the CPU, so the system must not move it or swap it out.
    let mut host: Box<dyn DerefMut<Target = [u32]>> = if args.use_cuda_malloc_host {
        Box::new(LockedBuffer::new(&0, n)?)
    } else {
        Box::new(Registered::new(vec![0; n])?)
    };
    let mut pipeline = Pipeline::new(gpu, &mut host, args.streams, args.sync_method)?;
    match args.rounds {
        Some(rounds) => pipeline.rounds = rounds,
        None => balance(&mut pipeline)?,
    }
    let expected = jump_ahead(pipeline.rounds);
    report.measure("kernel rounds", pipeline.rounds.into(), Unit::Count);

    let kernel = pipeline.measure(Stages::Kernel, 1)?;
    let copy = pipeline.measure(Stages::Copy, 1)?;
    report.check_each("kernel, then copy", pipeline.host(), &expected);
    let sequential = pipeline.measure(Stages::Both, 1)?;
    report.check_each("sequential", pipeline.host(), &expected);
    let overlapped = pipeline.measure(Stages::Both, args.streams)?;
    report.check_each("overlapped", pipeline.host(), &expected);

    let mut timeline = Timeline::default();
    draw(&mut timeline, "sequential", sequential.pieces[0]);
    for (number, &piece) in overlapped.pieces.iter().enumerate() {
        draw(&mut timeline, &format!("stream {number}"), piece);
    }
    report.show(timeline);
    report.time("kernel", kernel.total());
    report.time("copy", copy.total());
    report.time("sequential", sequential.total());
    report.time("overlapped", overlapped.total());
    report.measure(
        "overlapped / sequential",
        overlapped.total().div_duration_f64(sequential.total()),
        Unit::Ratio,
    );
    Ok(())
}

/// Adds one piece's kernel and copy to a row.
fn draw(timeline: &mut Timeline, row: &str, [started, computed, copied]: [Duration; 3]) {
    timeline.add(row, "kernel", started..computed);
    timeline.add(row, "copy", computed..copied);
}

/// Makes the kernel last about as long as the copy. That is when overlap gains the most.
fn balance(pipeline: &mut Pipeline<'_>) -> Result<()> {
    let copy = pipeline.measure(Stages::Copy, 1)?.total();
    // Part of the kernel's time does not depend on its rounds, so one correction falls short.
    for _ in 0..4 {
        let scale = copy.div_duration_f64(pipeline.measure(Stages::Kernel, 1)?.total());
        pipeline.rounds = ((f64::from(pipeline.rounds) * scale) as u32).clamp(1, MAX_ROUNDS);
    }
    Ok(())
}

/// The reference: the kernel's result for each position, without its loop. Any number of steps of a
/// linear congruential generator equal one step `a * x + c`, with another `a` and `c`.
fn jump_ahead(rounds: u32) -> impl Fn(usize) -> u32 {
    let power = |exponent| MULTIPLIER.wrapping_pow(exponent);
    let a = power(rounds);
    let c = (0..rounds).map(power).fold(0, u32::wrapping_add);
    move |position| a.wrapping_mul(position as u32).wrapping_add(c)
}
