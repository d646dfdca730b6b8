//! Finds the programs of an installed CUDA toolkit, and of MPI.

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

/// The `mpirun` on the path, which is the sign that this machine has an MPI.
#[doc(hidden)]
pub fn mpirun() -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path).map(|folder| folder.join("mpirun")).find(|file| file.is_file())
}
