//! Compiles the very kernels that the samples run.

fn main() {
    let samples = [
        ("concepts", "convolution_separable"),
        ("concepts", "histogram"),
        ("concepts", "radix_sort_thrust"),
        ("concepts", "reduction_multi_block_cg"),
        ("concepts", "scan"),
        ("features", "cdp_bezier_tessellation"),
        ("features", "bf16_tensor_core_gemm"),
        ("features", "cuda_tensor_core_gemm"),
        ("features", "dmma_tensor_core_gemm"),
        ("features", "imma_tensor_core_gemm"),
        ("features", "tf32_tensor_core_gemm"),
        ("introduction", "matrix_mul"),
        ("introduction", "simple_streams"),
        ("introduction", "vector_add"),
        ("performance", "transpose"),
        ("testing", "math_accuracy"),
    ];
    ptx_builder::build_samples("..", &samples);
}
