//! Finds the programs of an installed CUDA toolkit.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use ptx_builder::Tool;

/// A toolkit's `nvcc`, or else the bare name, which is looked for on the path.
pub fn nvcc() -> PathBuf {
    in_toolkits("nvcc").find(|nvcc| nvcc.is_file()).unwrap_or_else(|| "nvcc".into())
}

/// The `compute-sanitizer` on the path, or else a toolkit's.
pub(crate) fn sanitizer() -> Result<PathBuf> {
    let name = "compute-sanitizer";
    let mut candidates = [PathBuf::from(name)].into_iter().chain(in_toolkits(name));
    let found = candidates.find(|program| Command::new(program).arg("--version").output().is_ok());
    found.context("compute-sanitizer is not installed; it comes with the CUDA toolkit, which goes on the path or in CUDA_PATH")
}

fn in_toolkits(program: &str) -> impl Iterator<Item = PathBuf> {
    Tool::toolkits().map(move |toolkit| toolkit.join("bin").join(program))
}
