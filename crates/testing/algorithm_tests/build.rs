//! Compiles the kernel crate for the GPU.

fn main() {
    ptx_builder::build_kernels("../../../kernels/testing/algorithm_tests");
}
