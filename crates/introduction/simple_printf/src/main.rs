//! A kernel can print, which is the quickest way to see what its threads do.
//!
//! Each line of the output starts with the number of a block, and of a thread in it. The lines need
//! not come in that order.

mod capture;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};

#[derive(clap::Args)]
struct Args {
    /// What each thread multiplies its number by
    #[arg(long, default_value_t = 10)]
    value: i32,
}

const BLOCKS: usize = 2 * 2;
const THREADS: usize = 2 * 2 * 2;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { value }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let kernel = gpu.kernel(kernels::multiply_and_tell)?;
    let config = LaunchConfig::new((2, 2), (2, 2, 2));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut products = harness::poisoned::<i64>(BLOCKS * THREADS)?;

    // `run` waits for the kernel, and that is when the lines appear. A program needs no more than this
    // call. The capture is only so that they can be checked.
    let printed =
        capture::stdout_of(|| Ok(kernel.run(config, &stream, (value, &mut products))?))?;
    report.show(printed.trim_end());

    let products = products.as_host_vec()?;
    report.check_each("products", &products, |i| (0..i).map(|_| i64::from(value)).sum());

    // The order is open, so compare the lines as a set: each thread's is there once, and no other.
    let line =
        |(i, product)| format!("[{}, {}]  {value} * {i:>2} = {product}", i / THREADS, i % THREADS);
    let expected: Vec<String> = products.iter().enumerate().map(line).collect();
    let missing =
        expected.iter().map(|line| match printed.lines().filter(|other| other == line).count() {
            1 => Ok(()),
            times => Err(format!("is printed {times} times as {line:?}")),
        });
    let strays = printed.lines().filter(|line| expected.iter().all(|known| known != line));
    let strays = strays.map(|line| Err(format!("is {line:?}, which no thread should print")));
    report.check_all("each is printed once", missing.chain(strays));
    Ok(())
}
