//! `cargo xtask bench`.

use std::ffi::OsString;

use anyhow::{Context, Result};

use crate::cargo;

/// Time the kernels against CUDA C++; needs a GPU and nvcc
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let mut cargo = cargo::command("run");
    // Events time the GPU, whose code is the same in every profile.
    cargo.args(["--package=benches", "--bin=gpu_bench", "--"]).args(&args.arguments);
    Ok(cargo.status().context("running cargo")?.success())
}
