//! Compiles the kernels for the GPU, as the suite's entry asks, and those that not every machine loads.

fn main() {
    ptx_builder::build_sample();
    ptx_builder::build_kernels("../../../kernels/testing/conformance_children");
    ptx_builder::build_kernels("../../../kernels/testing/conformance_conditions");
}
