//! `cargo xtask bench`.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{Metadata, Release};
use crate::{sms, workspace};

/// Time the kernels against CUDA C++; needs a GPU and nvcc
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let selection = sms::native().context("the benchmark needs a GPU")?.parse()?;
    let release = Release { selection, line_info: false };
    let cargo = Metadata::load()?;
    // So that no other build replaces the binary before it has started.
    let _lock = workspace::lock(&cargo.target_directory.join("gpu"), "build-all")?;
    let bench = cargo.build(&["benches"], Some(&release))?.executables.remove("gpu_bench");
    Ok(Command::new(bench.context("the benchmark did not build")?)
        .args(&args.arguments)
        .status()?
        .success())
}
