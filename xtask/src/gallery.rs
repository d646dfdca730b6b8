//! `cargo xtask gallery`: builds the samples that draw, and hands them to `gallery_maker`.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use runner::gallery::Args;

use crate::cargo::Metadata;
use crate::workspace;

const MAKER: &str = "gallery_maker";

pub(crate) fn run(args: &Args) -> Result<bool> {
    let root = workspace::root();
    let samples = args.packages(&root)?;
    let packages: Vec<_> = samples.iter().map(String::as_str).chain([MAKER]).collect();
    let built = Metadata::load()?.build(&packages, None)?.executables;
    // Or else an older binary would draw in its place.
    for package in packages {
        ensure!(built.contains_key(package), "{package} did not build");
    }

    let maker = &built[MAKER];
    let mut command = Command::new(maker);
    command.args(std::env::args_os().skip(2)).arg("--root").arg(root);
    command.arg("--binaries").arg(maker.with_file_name(""));
    Ok(command.status().with_context(|| format!("running {}", maker.display()))?.success())
}
