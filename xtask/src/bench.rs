//! `cargo xtask bench`.

use anyhow::{Context, Result};

use crate::cargo::{Metadata, Release};
use crate::{sms, workspace};

pub(crate) fn run() -> Result<bool> {
    let selection = sms::native().context("the benchmark needs a GPU")?.parse()?;
    let release = Release { selection, line_info: false };
    let cargo = Metadata::load()?;
    // So that no other build replaces the binary before it has started.
    let _lock = workspace::lock(&cargo.target_directory.join("gpu"), "build-all")?;
    let bench = cargo.build(&["benches"], Some(&release))?.executables.remove("gpu_bench");
    runner::bench::hand_over_to(&bench.context("the benchmark did not build")?)
}
