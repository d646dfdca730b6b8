//! Compiles the kernels for the GPU, as the sample's entry asks.

fn main() {
    ptx_builder::build_sample();
}
