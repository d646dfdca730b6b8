//! `cargo xtask lint-kernels`. A plain clippy sees only the host's half of a kernel crate.

use anyhow::{Context, Result};
use ptx_builder::Compiler;

use crate::cargo::Metadata;
use crate::workspace;

pub(crate) fn run() -> Result<bool> {
    let cargo = Metadata::load()?;
    let root = workspace::root();
    let mut clippy = Compiler::prepare(cargo.target_directory.join("gpu/work"))?.cargo("clippy");
    let kernels = cargo
        .packages
        .iter()
        .filter(|package| package.manifest_path.starts_with(root.join("kernels")));
    clippy.args(
        kernels
            .filter(|package| package.name != "simt_macros")
            .flat_map(|package| ["--package", &package.name]),
    );
    Ok(clippy
        .args(["--", "--deny=warnings"])
        .current_dir(root)
        .status()
        .context("running clippy")?
        .success())
}
