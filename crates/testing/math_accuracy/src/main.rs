//! Measures the worst error of each function of `simt::math`. `docs/math.md` has the results.
//!
//! A GPU tries every one of the 2^32 `f32`s. The CPU device tries a sample of them.

mod double;
mod single;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    single::run(gpu, &stream, report)?;
    double::run(gpu, &stream, report)
}
