//! Compiles both kernel crates for the GPU.

fn main() {
    ptx_builder::build_kernels("../../../kernels/testing/host_tests");
    ptx_builder::build_kernels("../../../kernels/testing/namesake");
}
