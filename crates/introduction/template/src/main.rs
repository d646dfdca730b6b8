//! A skeleton to copy: flags, input, a launch with dynamic shared memory, a check and a result file.
//!
//! The kernel reverses each block's stretch of an array. Put your own in its place, and your own
//! reference in the place of `expected`.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use rand::RngExt;

// Each field is a flag, and its doc comment is its help. The harness adds `--device` and the rest.
#[derive(clap::Args)]
struct Args {
    /// Elements in the array [default: 2^20, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Threads in a block
    #[arg(long, default_value_t = 256, value_parser = count(1..=1024u32))]
    threads: u32,

    /// Also write the result to a file, one number to a line [default: regression.dat]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "regression.dat")]
    regression: Option<OutputFile>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 20, 1 << 14));
    gpu.require_memory("--n", n, 2 * size_of::<f32>())?;

    // The input is seeded, so that a failure repeats, and random, so that a misplaced element shows.
    let mut rng = harness::rng(1);
    let input: Vec<f32> = (0..n).map(|_| rng.random()).collect();
    let output = reverse_blocks(gpu, &input, args.threads)?;

    let stretches = input.chunks(args.threads as usize);
    let expected: Vec<f32> = stretches.flat_map(|stretch| stretch.iter().rev()).copied().collect();
    report.check_each("each block reversed", &output, |i| expected[i]);

    if let Some(path) = args.regression {
        let lines: String = output.iter().map(|value| format!("{value}\n")).collect();
        harness::write_file("--regression", &path, lines)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// All the GPU's work: upload, launch, download.
fn reverse_blocks(gpu: &Gpu, input: &[f32], threads: u32) -> Result<Vec<f32>> {
    let input = DeviceBuffer::from_slice(input)?;
    let mut output = harness::poisoned(input.len())?;

    let kernel = gpu.kernel(kernels::reverse_blocks)?;
    let shared_bytes = threads * size_of::<f32>() as u32;
    let config = LaunchConfig::covering(input.len(), threads).with_shared_bytes(shared_bytes);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run(config, &stream, (&input, &mut output))?;

    Ok(output.as_host_vec()?)
}
