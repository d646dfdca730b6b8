//! Runs the differential suite by itself. `conformance` runs it too.

use std::process::ExitCode;

fn main() -> ExitCode {
    differential::sample().run(|(): (), gpu, report| differential::run(gpu, report))
}
