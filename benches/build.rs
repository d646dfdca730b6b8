//! Compiles the very kernels that the samples run, and the algorithms that are timed.

fn main() {
    let samples = [
        ("concepts", "convolution_separable"),
        ("concepts", "particles"),
        ("concepts", "reduction_multi_block_cg"),
        ("domain", "binomial_options"),
        ("domain", "black_scholes"),
        ("domain", "convolution_fft2d"),
        ("domain", "dxtc"),
        ("domain", "fast_walsh_transform"),
        ("domain", "fdtd3d"),
        ("domain", "mandelbrot"),
        ("domain", "marching_cubes"),
        ("domain", "nbody"),
        ("domain", "sobol_qrng"),
        ("domain", "stereo_disparity"),
        ("domain", "volume_render"),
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
    ptx_builder::build_kernels("../kernels/testing/timed_algorithms");
}
