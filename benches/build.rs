//! Compiles the very kernels that the samples run.

fn main() {
    let samples = [
        ("concepts", "convolution_separable"),
        ("concepts", "histogram"),
        ("concepts", "radix_sort_thrust"),
        ("concepts", "reduction_multi_block_cg"),
        ("concepts", "scan"),
        ("features", "cdp_bezier_tessellation"),
        ("introduction", "matrix_mul"),
        ("introduction", "simple_streams"),
        ("performance", "transpose"),
    ];
    ptx_builder::build_samples("..", &samples);
}
