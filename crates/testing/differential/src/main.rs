//! Runs the differential suite by itself. `conformance` runs it too.

use std::process::ExitCode;

#[derive(clap::Args)]
struct Args {
    /// Run only the kernels whose names start with this. A panic in one ends the run for all
    #[arg(long, default_value = "")]
    only: String,
}

fn main() -> ExitCode {
    differential::sample().run(|args: Args, gpu, report| differential::run(gpu, &args.only, report))
}
