//! Compiles a CUDA C++ baseline with this machine's nvcc, and loads it into the process.
//!
//! The CUDA runtime uses the same primary context as cust, so both sides share buffers and streams.

use std::ffi::c_void;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use cust::memory::{DeviceCopy, DeviceSlice};
use cust::stream::Stream;
use harness::Gpu;
use libloading::Library;

/// One `.cu` file. It is compiled once and never unloaded, since the CUDA runtime inside it keeps
/// state until the process ends.
pub(crate) struct Baseline {
    source: &'static str,
    flags: &'static [&'static str],
    library: OnceLock<Library>,
}

impl Baseline {
    pub(crate) const fn new(source: &'static str, flags: &'static [&'static str]) -> Self {
        Self { source, flags, library: OnceLock::new() }
    }

    /// # Safety
    ///
    /// `F` is the function's type in the source.
    pub(crate) unsafe fn function<F: Copy>(&'static self, name: &str, gpu: &Gpu) -> Result<F> {
        let library = match self.library.get() {
            Some(library) => library,
            None => self.compile(gpu).map(|library| self.library.get_or_init(|| library))?,
        };
        // SAFETY: the caller gives the type.
        Ok(*unsafe { library.get::<F>(name) }?)
    }

    fn compile(&self, gpu: &Gpu) -> Result<Library> {
        let folder = tempfile::tempdir().context(runner::console::NO_TEMPORARY_FOLDER)?;
        let input = folder.path().join("baseline.cu");
        let output = folder.path().join(libloading::library_filename("baseline"));
        std::fs::write(&input, self.source)?;
        let program = runner::toolkit::nvcc();
        let arch = format!("-arch=sm_{}", gpu.sm());
        let mut nvcc = Command::new(&program);
        nvcc.args(["-O3", "-std=c++17", "--shared", &arch])
            .arg(&input)
            .args(self.flags)
            .arg("-o")
            .arg(&output);
        if cfg!(unix) {
            // A toolkit's cuBLAS need not be on the system's library path.
            nvcc.args(["-Xcompiler=-fPIC", "-Xlinker=-rpath"])
                .arg(format!("-Xlinker={}", program.with_file_name("../lib64").display()));
        }
        let result = nvcc.output().context("its baseline needs nvcc; install the CUDA toolkit, and put it on the path or in CUDA_PATH")?;
        ensure!(
            result.status.success(),
            "nvcc failed:\n{}",
            String::from_utf8_lossy(&result.stderr)
        );
        // SAFETY: its initialisers only register its kernels with the CUDA runtime.
        Ok(unsafe { Library::new(&output) }?)
    }
}

/// A buffer's address, as C++ takes it.
pub(crate) fn address<T: DeviceCopy>(buffer: &DeviceSlice<T>) -> u64 {
    buffer.as_device_ptr().as_raw()
}

/// A stream, as C++ takes it.
pub(crate) fn handle(stream: &Stream) -> *mut c_void {
    stream.as_inner().cast()
}

/// Turns a baseline's status into a result.
pub(crate) fn succeeded(code: i32) -> Result<()> {
    ensure!(code == 0, "the baseline failed with error {code}");
    Ok(())
}
