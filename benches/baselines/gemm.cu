// D = A B for square matrices, by cuBLAS or by cuBLASLt. A and D are stored by rows.
//
// Both libraries read columns, so they see each matrix transposed, and B A is then the transpose of D.
#include <cublasLt.h>
#include <cublas_v2.h>

#include <map>

#define TRY(call) \
  if (int error = (call)) return error

struct Product {
  const void *a, *b;
  void *d;
  int n;
  cudaStream_t stream;
  // `CUBLAS_OP_T` is for a B that is stored by columns, the layout that tensor cores are fastest for.
  cublasOperation_t of_b;
  cudaDataType input, sum;
  cublasComputeType_t compute;
  const void *one, *zero;
};

static int by_cublas(const Product &p) {
  static cublasHandle_t handle;
  if (!handle) TRY(cublasCreate(&handle));
  TRY(cublasSetStream(handle, p.stream));
  return cublasGemmEx(handle, p.of_b, CUBLAS_OP_N, p.n, p.n, p.n, p.one, p.b, p.input, p.n, p.a, p.input, p.n, p.zero,
                      p.d, p.sum, p.n, p.compute, CUBLAS_GEMM_DEFAULT);
}

// cuBLASLt, with the fastest of the algorithms that its heuristic offers.
struct Tuned {
  static constexpr size_t WORKSPACE_BYTES = 64 << 20;
  static constexpr int CANDIDATES = 8, TRIES = 10;
  static inline cublasLtHandle_t handle;
  static inline void *workspace;
  cublasLtMatmulDesc_t operation = nullptr;
  cublasLtMatrixLayout_t factor, result;
  cublasLtMatmulAlgo_t best;

  int run(const Product &p, const cublasLtMatmulAlgo_t &algorithm) const {
    return cublasLtMatmul(handle, operation, p.one, p.b, factor, p.a, factor, p.zero, p.d, result, p.d, result,
                          &algorithm, workspace, WORKSPACE_BYTES, p.stream);
  }

  int time(const Product &p, const cublasLtMatmulAlgo_t &algorithm, float *milliseconds) const {
    cudaEvent_t start, end;
    TRY(cudaEventCreate(&start));
    TRY(cudaEventCreate(&end));
    TRY(run(p, algorithm));
    TRY(cudaEventRecord(start, p.stream));
    for (int i = 0; i < TRIES; i++) TRY(run(p, algorithm));
    TRY(cudaEventRecord(end, p.stream));
    TRY(cudaEventSynchronize(end));
    TRY(cudaEventElapsedTime(milliseconds, start, end));
    TRY(cudaEventDestroy(start));
    return cudaEventDestroy(end);
  }

  int choose(const Product &p) {
    if (!handle) {
      TRY(cublasLtCreate(&handle));
      TRY(cudaMalloc(&workspace, WORKSPACE_BYTES));
    }
    TRY(cublasLtMatmulDescCreate(&operation, p.compute, p.sum));
    TRY(cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_TRANSA, &p.of_b, sizeof p.of_b));
    TRY(cublasLtMatrixLayoutCreate(&factor, p.input, p.n, p.n, p.n));
    TRY(cublasLtMatrixLayoutCreate(&result, p.sum, p.n, p.n, p.n));
    cublasLtMatmulPreference_t preference;
    TRY(cublasLtMatmulPreferenceCreate(&preference));
    TRY(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &WORKSPACE_BYTES,
                                             sizeof WORKSPACE_BYTES));
    cublasLtMatmulHeuristicResult_t offered[CANDIDATES];
    int count = 0;
    TRY(cublasLtMatmulAlgoGetHeuristic(handle, operation, factor, factor, result, result, preference, CANDIDATES,
                                       offered, &count));
    TRY(cublasLtMatmulPreferenceDestroy(preference));
    if (count == 0) return CUBLAS_STATUS_NOT_SUPPORTED;
    float shortest = 0;
    for (int i = 0; i < count; i++) {
      float milliseconds;
      TRY(time(p, offered[i].algo, &milliseconds));
      if (i == 0 || milliseconds < shortest) {
        shortest = milliseconds;
        best = offered[i].algo;
      }
    }
    return 0;
  }
};

#define GEMM(name, Sum, ...)                                                                                 \
  extern "C" int name(const void *a, const void *b, void *d, int n, cudaStream_t stream, int with_lt) {     \
    static std::map<int, Tuned> by_size;                                                                     \
    Sum one = 1, zero = 0;                                                                                   \
    Product product{a, b, d, n, stream, __VA_ARGS__, &one, &zero};                                           \
    if (!with_lt) return by_cublas(product);                                                                 \
    Tuned &tuned = by_size[n];                                                                               \
    if (!tuned.operation) TRY(tuned.choose(product));                                                        \
    return tuned.run(product, tuned.best);                                                                   \
  }

GEMM(gemm_f16, float, CUBLAS_OP_T, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F)
GEMM(gemm_bf16, float, CUBLAS_OP_T, CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F)
GEMM(gemm_tf32, float, CUBLAS_OP_T, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32)
GEMM(gemm_i8, int, CUBLAS_OP_T, CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I)
GEMM(gemm_f64, double, CUBLAS_OP_T, CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F)
// This kind of computing never rounds the inputs to TF32.
GEMM(sgemm, float, CUBLAS_OP_N, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F)
