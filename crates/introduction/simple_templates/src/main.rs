//! Generics do for Rust's kernels what templates do for C++'s.
//!
//! One kernel takes running totals (a prefix sum) of any type that can be added, and one host function
//! runs and checks it. In the output, see that the shared memory grows with the size of the type.

use std::fmt::Debug;
use std::ops::Add;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use rand::RngExt;
use simt::{Element, Kernel, View, ViewMut};

#[derive(clap::Args)]
struct Args {
    /// Elements of each type [default: 2^20, or 2^13 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Threads in a block, and so the elements after which the total starts afresh
    #[arg(long, default_value_t = 256, value_parser = count(1..=1024u32))]
    threads: u32,

    /// Also write the results to a file, one line for each type [default: regression.dat]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "regression.dat")]
    regression: Option<OutputFile>,
}

/// The name of a kernel that reads and writes `T`s.
type KernelFor<T> = fn() -> Kernel<(View<T>, ViewMut<T>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 20, 1 << 13));
    gpu.require_memory("--n", n, 2 * size_of::<f64>())?;

    // Small whole numbers add up exactly in every type, in whatever order they are added.
    let mut rng = harness::rng(1);
    let numbers: Vec<i16> = (0..n).map(|_| rng.random_range(-9999..=9999)).collect();

    // The kernel's parameters tell the compiler what `T` is.
    let integers = running_totals(gpu, kernels::totals::<i32>, &numbers, args.threads, report)?;
    let singles = running_totals(gpu, kernels::totals::<f32>, &numbers, args.threads, report)?;
    let doubles = running_totals(gpu, kernels::totals::<f64>, &numbers, args.threads, report)?;

    if let Some(path) = args.regression {
        let lines = format!("i32 {integers:?}\nf32 {singles:?}\nf64 {doubles:?}\n");
        harness::write_file("--regression", &path, lines)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Runs `kernel` on `numbers` as `T`s, checks the totals and gives them.
fn running_totals<T>(
    gpu: &Gpu,
    kernel: KernelFor<T>,
    numbers: &[i16],
    threads: u32,
    report: &mut Report,
) -> Result<Vec<T>>
where
    T: Element + From<i16> + Add<Output = T> + Default + PartialEq + Debug,
{
    let input: Vec<T> = numbers.iter().map(|&number| number.into()).collect();
    let device_input = DeviceBuffer::from_slice(&input)?;
    let mut output = harness::poisoned::<T>(input.len())?;

    let shared_bytes = threads * size_of::<T>() as u32;
    let config = LaunchConfig::covering(input.len(), threads).with_shared_bytes(shared_bytes);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    gpu.kernel(kernel)?.run(config, &stream, (&device_input, &mut output))?;
    let totals = output.as_host_vec()?;

    let name = std::any::type_name::<T>();
    let mut total = T::default();
    report.check_each(name, &totals, |i| {
        total = if i % threads as usize == 0 { input[i] } else { total + input[i] };
        total
    });
    let first = &totals[..totals.len().min(4)];
    report.show(format!("{name}: {shared_bytes} shared bytes a block; the totals begin {first:?}"));
    Ok(totals)
}
