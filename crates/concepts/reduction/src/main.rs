//! Sums an array in eight ways, from a plain tree in shared memory to the speed of the memory itself.
//!
//! Blocks cannot wait for each other, so a launch leaves one sum for each block, and the same kernel
//! is launched on those until one is left. In the output, see which steps gain the most.

use std::ops::Range;
use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{Number, Variants};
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

    /// Run only this kernel: a step from 0 to 7, or a variant from 8 to 10 [default: every step]
    #[arg(long, value_parser = count(0..=STEPS.len() - 1))]
    kernel: Option<usize>,

    /// Run the variants too
    #[arg(long, conflicts_with = "kernel")]
    all: bool,

    /// Time every kernel at each power of two up to --n, and print CSV [default --n: 2^25, or 2^12 on the CPU device]
    #[arg(long)]
    shmoo: bool,

    /// Launch once, and add up the blocks' sums on the host
    #[arg(long)]
    cpufinal: bool,

    /// Add up the blocks' sums on the host once no more than this many are left
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1usize..))]
    cputhresh: usize,

    /// Threads in a block, a power of two
    #[arg(long, default_value_t = 256, value_parser = power_of_two)]
    threads: u32,

    /// The most blocks that kernels from 5 on launch [default: as many as can be resident]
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

/// In the order of `Number::KERNELS`, and then of `Variants::VARIANTS`.
const STEPS: [(&str, Share); 11] = [
    ("0 divergent tree", Share::Exactly(1)),
    ("1 strided tree", Share::Exactly(1)),
    ("2 sequential tree", Share::Exactly(1)),
    ("3 add on load", Share::Exactly(2)),
    ("4 shuffles", Share::Exactly(2)),
    ("5 grid-stride loop", Share::Loop),
    ("6 16-byte loads", Share::Loop),
    ("7 four loads at once", Share::Loop),
    ("8 a tile of 32", Share::Loop),
    ("9 tiles of several warps", Share::Loop),
    ("10 hardware warp sum", Share::Loop),
];

fn main() -> ExitCode {
    harness::sample!().with_csv_for("shmoo").run(|args: Args, gpu, report| match args.r#type {
        Type::Int => run::<i32>(&args, gpu, report),
        Type::Float => run::<f32>(&args, gpu, report),
        Type::Double => run::<f64>(&args, gpu, report),
    })
}

fn run<T>(args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()>
where
    T: Variants + From<i8> + Into<f64>,
{
    let default = if args.shmoo {
        gpu.default_size(1 << 25, 1 << 12)
    } else {
        gpu.default_size(1 << 26, 1 << 17)
    };
    let n = args.n.unwrap_or(default);
    // The blocks' sums take less than a byte for each element.
    gpu.require_memory("--n", n, size_of::<T>() + 1)?;

    // With random signs, a sum of these stays near 9 * sqrt(n), far below the 2^24 at which an `f32`
    // starts to round. So every order gives the exact sum. No value is zero, so a dropped one changes it.
    let mut rng = harness::rng(1);
    let values: Vec<i8> =
        (0..n).map(|_| rng.random_range(1..=15) * if rng.random() { 1 } else { -1 }).collect();
    let input = DeviceBuffer::from_slice(&values.iter().copied().map(T::from).collect::<Vec<_>>())?;

    let steps = match args.kernel {
        Some(only) => only..only + 1,
        None if args.all || args.shmoo => 0..STEPS.len(),
        None => 0..T::KERNELS.len(),
    };
    if args.shmoo {
        return shmoo(args, gpu, steps, &values, &input, report);
    }

    let expected = exact_sum(&values);
    let mut times = Vec::new();
    for step in steps {
        let (name, _) = STEPS[step];
        let (sum, time) = reduce(args, gpu, step, &input)?;
        report.check_eq(name, sum, expected);
        times.push((name, time));
    }
    report.steps(n * size_of::<T>(), &times)
}

/// A shmoo is a sweep: it checks and times each kernel on the first 1, 2, 4, … elements.
fn shmoo<T: Variants + Into<f64>>(
    args: &Args,
    gpu: &Gpu,
    steps: Range<usize>,
    values: &[i8],
    input: &DeviceBuffer<T>,
    report: &mut Report,
) -> Result<()> {
    let lengths: Vec<usize> = (0..=values.len().ilog2()).map(|power| 1 << power).collect();
    let expected: Vec<f64> = lengths.iter().map(|&len| exact_sum(&values[..len])).collect();
    let mut rows = Vec::new();
    for step in steps {
        let (name, _) = STEPS[step];
        let mut sums = Vec::new();
        for &len in &lengths {
            let (sum, time) = reduce(args, gpu, step, &input.index(..len))?;
            sums.push(sum);
            report.time(format!("{name}, {len} elements"), time);
            let milliseconds = format!("{:.5}", time.as_secs_f64() * 1e3);
            rows.push([step.to_string(), len.to_string(), milliseconds]);
        }
        report.check_each(name, &sums, |i| expected[i]);
    }
    report.records(["kernel", "elements", "ms"], rows);
    Ok(())
}

/// The reference.
fn exact_sum(values: &[i8]) -> f64 {
    values.iter().copied().map(i64::from).sum::<i64>() as f64
}

/// Gives the sum of `input`, and the median time of all the launches that it takes.
fn reduce<T: Variants + Into<f64>>(
    args: &Args,
    gpu: &Gpu,
    step: usize,
    input: &DeviceSlice<T>,
) -> Result<(f64, Duration)> {
    let kernel = match step.checked_sub(T::KERNELS.len()) {
        None => gpu.kernel(T::KERNELS[step])?,
        Some(variant) => gpu.kernel(T::VARIANTS[variant])?,
    };
    let shared_bytes = args.threads * size_of::<T>() as u32;
    let most_blocks = args.maxblocks.unwrap_or(kernel.resident_blocks(args.threads, shared_bytes)?);
    let (_, share) = STEPS[step];

    // Each launch, or level, gets a buffer with an element for each of its blocks.
    let left_to_host = if args.cpufinal { usize::MAX } else { args.cputhresh };
    let mut levels: Vec<DeviceBuffer<T>> = Vec::new();
    let mut len = input.len();
    while levels.is_empty() || len > left_to_host {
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
    let last_sums = levels[levels.len() - 1].as_host_vec()?;
    let total = last_sums.into_iter().map(T::into).sum();
    Ok((total, timer.median()?))
}

/// Queues a launch for each level. The first sums the input, and each other the level before it.
fn launch_levels<'scope, T: Number>(
    scope: &Scope<'scope, '_>,
    kernel: &Function<'scope, (View<T>, ViewMut<T>)>,
    threads: u32,
    input: &'scope DeviceSlice<T>,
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
