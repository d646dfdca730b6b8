//! Sums an array in eight ways, from a plain tree in shared memory to the speed of the memory itself.
//!
//! Blocks cannot wait for each other, so a launch leaves one sum for each block, and the same kernel
//! is launched on those until one is left. In the output, see which steps move the bar the most.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Timer, count};
use kernels::Number;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Elements to sum [default: 2^26, or 2^17 on the CPU device]
    #[arg(long, value_parser = count(1usize..))]
    n: Option<usize>,

    /// The type of the elements
    #[arg(long, value_enum, ignore_case = true, default_value_t = Type::Int)]
    r#type: Type,

    /// Run only this step, from 0 to 7 [default: all]
    #[arg(long, value_parser = count(0..=STEPS.len() - 1))]
    kernel: Option<usize>,

    /// Threads in a block, a power of two
    #[arg(long, default_value_t = 256, value_parser = power_of_two)]
    threads: u32,

    /// The most blocks that steps 5 to 7 launch [default: as many as can be resident]
    #[arg(long, value_parser = count(1u32..))]
    maxblocks: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Type {
    Int,
    Float,
    Double,
}

fn power_of_two(text: &str) -> Result<u32, &'static str> {
    count(32..=1024u32)(text)
        .ok()
        .filter(|threads| threads.is_power_of_two())
        .ok_or("give a power of two, from 32 to 1024")
}

/// How many elements a thread takes.
#[derive(Clone, Copy)]
enum Share {
    Exactly(usize),
    Loop,
}

/// In the order of `Number::KERNELS`.
const STEPS: [(&str, Share); 8] = [
    ("0 divergent tree", Share::Exactly(1)),
    ("1 strided tree", Share::Exactly(1)),
    ("2 sequential tree", Share::Exactly(1)),
    ("3 add on load", Share::Exactly(2)),
    ("4 shuffles", Share::Exactly(2)),
    ("5 grid-stride loop", Share::Loop),
    ("6 16-byte loads", Share::Loop),
    ("7 four loads at once", Share::Loop),
];

fn main() -> ExitCode {
    harness::sample!().run(|args: Args, gpu, report| match args.r#type {
        Type::Int => run::<i32>(&args, gpu, report),
        Type::Float => run::<f32>(&args, gpu, report),
        Type::Double => run::<f64>(&args, gpu, report),
    })
}

fn run<T>(args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()>
where
    T: Number + From<i8> + Into<f64>,
{
    let n = args.n.unwrap_or(gpu.default_size(1 << 26, 1 << 17));
    // The blocks' sums take less than a byte for each element.
    gpu.require_memory("--n", n, size_of::<T>() + 1)?;

    // With random signs, a sum of these stays near 9 * sqrt(n), far below the 2^24 at which an `f32`
    // starts to round. So every order gives the exact sum, and as none is zero, a dropped one shows.
    let mut rng = harness::rng(1);
    let values: Vec<i8> =
        (0..n).map(|_| rng.random_range(1..=15) * if rng.random() { 1 } else { -1 }).collect();
    let expected: i64 = values.iter().copied().map(i64::from).sum();
    let input = DeviceBuffer::from_slice(&values.into_iter().map(T::from).collect::<Vec<_>>())?;

    let mut times = Vec::new();
    for step in args.kernel.map_or(0..STEPS.len(), |only| only..only + 1) {
        let (name, _) = STEPS[step];
        let (sum, time) = reduce(args, gpu, step, &input)?;
        report.check_eq(name, sum.into(), expected as f64);
        times.push((name, time));
    }
    report.steps(n * size_of::<T>(), &times)
}

/// Gives the sum of `input`, and the median time of all the launches that it takes.
fn reduce<T: Number>(
    args: &Args,
    gpu: &Gpu,
    step: usize,
    input: &DeviceBuffer<T>,
) -> Result<(T, Duration)> {
    let kernel = gpu.kernel(T::KERNELS[step])?;
    let shared_bytes = args.threads * size_of::<T>() as u32;
    let most_blocks = args.maxblocks.unwrap_or(kernel.resident_blocks(args.threads, shared_bytes)?);
    let blocks_for = |len: usize| match STEPS[step] {
        (_, Share::Exactly(each)) => len.div_ceil(each * args.threads as usize),
        // A block with fewer than 16 elements for each thread is not worth starting.
        (_, Share::Loop) => len.div_ceil(16 * args.threads as usize).min(most_blocks as usize),
    };

    // Each launch gets a buffer with an element for each of its blocks.
    let next = |&blocks: &usize| (blocks > 1).then(|| blocks_for(blocks));
    let mut levels = std::iter::successors(Some(blocks_for(input.len())), next)
        .map(harness::poisoned)
        .collect::<Result<Vec<DeviceBuffer<T>>>>()?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    for _ in 0..gpu.default_size(21, 3) {
        levels.iter_mut().try_for_each(|sums| harness::poison(sums, &stream))?;
        timer.time(|| -> Result<()> {
            let mut values = input;
            for sums in &mut levels {
                let config = LaunchConfig::new(sums.len() as u32, args.threads)
                    .with_shared_bytes(shared_bytes);
                // SAFETY: all levels live until `median` has waited for the stream, which runs the
                // launch that writes `values` before this one.
                unsafe { kernel.launch(config, &stream, (values, &mut *sums))? };
                values = sums;
            }
            Ok(())
        })?;
    }
    let time = timer.median()?;
    Ok((levels[levels.len() - 1].as_host_vec()?[0], time))
}
