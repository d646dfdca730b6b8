//! A kernel can use iterators and closures, as C++11 kernels use range loops and lambdas.
//!
//! Two kernels count letters in a text, and differ only in the closure that they pass to `count_if`.
//! One counts a single letter, and the other all the chosen letters together.

use std::path::PathBuf;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// A file to count in, read as bytes [default: a random text]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Bytes of random text [default: 2^24, or 2^18 on the CPU device]
    #[arg(long, conflicts_with = "input", value_parser = count(1..=1usize << 32))]
    n: Option<usize>,

    /// The ASCII characters to count. Case matters
    #[arg(long, default_value = "wxyz", value_parser = ascii)]
    letters: String,
}

const THREADS: u32 = 256;

fn ascii(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || !text.is_ascii() {
        return Err("give one or more ASCII characters, such as `aeiou`");
    }
    Ok(text.to_owned())
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let text = text(&args, gpu)?;
    let mut letters = args.letters.into_bytes();
    letters.sort_unstable();
    letters.dedup();

    let (each, together) = count_letters(gpu, &text, &letters)?;

    let mut histogram = [0u64; 256];
    for &byte in &text {
        histogram[usize::from(byte)] += 1;
    }
    let expected: Vec<u64> = letters.iter().map(|&letter| histogram[usize::from(letter)]).collect();
    report.check_each("each letter", &each, |i| expected[i]);
    report.check_eq("all together", together, expected.iter().sum());

    report.measure("bytes of text", text.len() as f64, Unit::Count);
    for (letter, found) in letters.into_iter().zip(each) {
        report.measure(format!("{:?}", char::from(letter)), found as f64, Unit::Count);
    }
    Ok(())
}

/// Gives the count of each letter, and the count of all of them.
fn count_letters(gpu: &Gpu, text: &[u8], letters: &[u8]) -> Result<(Vec<u64>, u64)> {
    let device_text = DeviceBuffer::from_slice(text)?;
    let device_letters = DeviceBuffer::from_slice(letters)?;
    // The kernels add to these, so they start from zero.
    let mut each = DeviceBuffer::<u64>::zeroed(letters.len())?;
    let mut together = DeviceBuffer::<u64>::zeroed(1)?;

    let count_letter = gpu.kernel(kernels::count_letter)?;
    let count_any = gpu.kernel(kernels::count_any)?;
    // The grid fills the GPU and does not depend on the text, which may even be empty.
    let config = LaunchConfig::new(count_any.resident_blocks(THREADS, 0)?, THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // A scope queues all the launches, and waits once, at its end.
    simt_host::scope(|scope| {
        // Each letter's launch adds to its own element of `each`.
        let totals = scope.lend(&mut each).chunks(1);
        for (&letter, total) in letters.iter().zip(totals) {
            scope.launch(&count_letter, config, &stream, (&device_text, letter, total))?;
        }
        scope.launch(&count_any, config, &stream, (&device_text, &device_letters, &mut together))
    })?;

    Ok((each.as_host_vec()?, together.as_host_vec()?[0]))
}

/// The file's bytes, or random letters.
fn text(args: &Args, gpu: &Gpu) -> Result<Vec<u8>> {
    if let Some(path) = &args.input {
        let text = harness::read_file("--input", path)?;
        gpu.require_memory("--input's length", text.len(), 1)?;
        return Ok(text);
    }
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 18));
    gpu.require_memory("--n", n, 1)?;
    let mut rng = harness::rng(1);
    Ok((0..n).map(|_| rng.random_range(b'a'..=b'z')).collect())
}
