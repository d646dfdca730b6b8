//! Sums an array in eight ways, from a plain tree in shared memory to the speed of the memory itself.
//!
//! Blocks cannot wait for each other, so a launch leaves one sum for each block, and the same kernel
//! is launched on those until one is left. In the output, see which steps gain the most.

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::Number;
use rand::RngExt;
use simt::{View, ViewMut};
use simt_host::{Function, Lent, Scope, Timer};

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

impl Share {
    /// The blocks that it takes to sum `len` elements.
    fn blocks_for(self, len: usize, threads: usize, most_blocks: usize) -> usize {
        match self {
            Self::Exactly(each) => len.div_ceil(each * threads),
            // A block with fewer than 16 elements for each thread is not worth starting.
            Self::Loop => len.div_ceil(16 * threads).min(most_blocks),
        }
    }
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
    // starts to round. So every order gives the exact sum. No value is zero, so a dropped one changes it.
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
    let (_, share) = STEPS[step];

    // Each launch, or level, gets a buffer with an element for each of its blocks. The last has one block.
    let mut levels: Vec<DeviceBuffer<T>> = Vec::new();
    let mut len = input.len();
    while levels.is_empty() || len > 1 {
        len = share.blocks_for(len, args.threads as usize, most_blocks as usize);
        levels.push(harness::poisoned(len)?);
    }

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let levels: Vec<_> = levels.iter_mut().map(|sums| scope.lend(sums)).collect();
        for _ in 0..gpu.default_size(21, 3) {
            for &sums in &levels {
                scope.poison(sums, &stream)?;
            }
            timer.time(|| launch_levels(scope, &kernel, args.threads, input, &levels, &stream))?;
        }
        Ok(())
    })?;
    let total = levels[levels.len() - 1].as_host_vec()?[0];
    Ok((total, timer.median()?))
}

/// Queues a launch for each level. The first sums the input, and each other the level before it.
fn launch_levels<'scope, T: Number>(
    scope: &Scope<'scope, '_>,
    kernel: &Function<'scope, (View<T>, ViewMut<T>)>,
    threads: u32,
    input: &'scope DeviceBuffer<T>,
    levels: &[Lent<'scope, T>],
    stream: &'scope Stream,
) -> simt_host::Result<()> {
    let shared_bytes = threads * size_of::<T>() as u32;
    for (level, &sums) in levels.iter().enumerate() {
        let config = LaunchConfig::new(sums.len() as u32, threads).with_shared_bytes(shared_bytes);
        if level == 0 {
            scope.launch(kernel, config, stream, (input, sums))?;
        } else {
            scope.launch(kernel, config, stream, (levels[level - 1], sums))?;
        }
    }
    Ok(())
}
