// D = A B by cuBLAS on tensor cores, for square matrices. A and D are stored by rows, and B by columns.
#include <cublas_v2.h>

template <class Sum>
static int gemm(const void *a, const void *b, void *d, int n, cudaStream_t stream, cudaDataType input,
                cudaDataType sum, cublasComputeType_t compute) {
  static cublasHandle_t handle;
  if (!handle) {
    if (int error = cublasCreate(&handle)) return error;
  }
  if (int error = cublasSetStream(handle, stream)) return error;
  // cuBLAS reads columns, so it makes the transpose of D. This is the layout that it is fastest for.
  Sum one = 1, zero = 0;
  return cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, b, input, n, a, input, n, &zero,
                      d, sum, n, compute, CUBLAS_GEMM_DEFAULT);
}

#define GEMM(name, Sum, ...)                                                                \
  extern "C" int name(const void *a, const void *b, void *d, int n, cudaStream_t stream) { \
    return gemm<Sum>(a, b, d, n, stream, __VA_ARGS__);                                      \
  }

GEMM(gemm_f16, float, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F)
GEMM(gemm_bf16, float, CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F)
GEMM(gemm_tf32, float, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32)
GEMM(gemm_i8, int, CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I)
GEMM(gemm_f64, double, CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F)
