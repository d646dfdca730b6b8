//! Compiles a CUDA C++ baseline with this machine's nvcc, and loads it into the process.
//!
//! The CUDA runtime uses the same primary context as cust, so both sides share buffers and streams.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use harness::Gpu;
use libloading::Library;

/// Builds `source` for `gpu`. The library is never unloaded, since the CUDA runtime inside it keeps
/// state until the process ends.
pub(crate) fn compile(source: &str, gpu: &Gpu) -> Result<&'static Library> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (
        folder.path().join("baseline.cu"),
        folder.path().join(libloading::library_filename("baseline")),
    );
    std::fs::write(&input, source)?;
    let mut nvcc = Command::new(nvcc());
    nvcc.args([
        "-O3",
        "-std=c++17",
        "--shared",
        "-Xcompiler=-fPIC",
        &format!("-arch=sm_{}", gpu.sm()),
    ]);
    let result = nvcc.arg(&input).arg("-o").arg(&output).output();
    let result = result.context(
        "the baselines need nvcc; install the CUDA toolkit, and put it on the path or in CUDA_PATH",
    )?;
    ensure!(result.status.success(), "nvcc failed:\n{}", String::from_utf8_lossy(&result.stderr));
    // SAFETY: its initialisers only register its kernels with the CUDA runtime.
    Ok(Box::leak(Box::new(unsafe { Library::new(&output) }?)))
}

fn nvcc() -> PathBuf {
    let toolkits = std::env::var_os("CUDA_PATH").into_iter().chain(["/usr/local/cuda".into()]);
    let mut installed = toolkits.map(|toolkit| Path::new(&toolkit).join("bin/nvcc"));
    installed.find(|nvcc| nvcc.is_file()).unwrap_or_else(|| "nvcc".into())
}

/// Turns a baseline's `cudaError_t` into a result.
pub(crate) fn succeeded(code: i32) -> Result<()> {
    ensure!(code == 0, "the baseline failed with CUDA runtime error {code}");
    Ok(())
}
