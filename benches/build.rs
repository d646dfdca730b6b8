//! Compiles the very kernels that the samples run.

fn main() {
    ptx_builder::build_samples("..", &[("concepts", "reduction_multi_block_cg")]);
}
