//! Replaces the crate that cust's build scripts call to find a CUDA toolkit and link `libcuda`.
//!
//! Neither is wanted here: `cuda_loader` defines the driver's symbols and looks them up at run time.

/// Links nothing, on purpose.
pub fn include_cuda() {
    println!("cargo::rerun-if-changed=build.rs");
}
