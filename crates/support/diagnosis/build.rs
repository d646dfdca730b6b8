//! Compiles the kernels for the GPU.

fn main() {
    ptx_builder::build_kernels("../../../kernels/support/diagnosis");
}
