// conjugate_gradient's solve in C++, with the same calls of cuBLAS and cuSPARSE.
#include <cublas_v2.h>
#include <cusparse.h>

#include <cmath>

#define TRY(call) \
  if (int error = (call)) return error

static const float ONE = 1, ZERO = 0;

struct Solver {
  cublasHandle_t blas;
  cusparseHandle_t sparse;
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t from, to;
  void *workspace;
  int n;
  float *x, *r, *p, *ap;
  cudaStream_t stream;
};

#define SPMV(function, s, last)                                                                         \
  function(s->sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &ONE, s->a, s->from, &ZERO, s->to, CUDA_R_32F, \
           CUSPARSE_SPMV_ALG_DEFAULT, last)

// Everything that can be done once is done here, and is not timed.
extern "C" int prepare(Solver **made, int n, int entries, int *starts, int *columns, float *values, float *x,
                       float *r, float *p, float *ap, cudaStream_t stream) {
  Solver *s = *made = new Solver{{}, {}, {}, {}, {}, {}, n, x, r, p, ap, stream};
  TRY(cublasCreate(&s->blas));
  TRY(cublasSetStream(s->blas, stream));
  TRY(cusparseCreate(&s->sparse));
  TRY(cusparseSetStream(s->sparse, stream));
  TRY(cusparseCreateCsr(&s->a, n, n, entries, starts, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                        CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  TRY(cusparseCreateDnVec(&s->from, n, p, CUDA_R_32F));
  TRY(cusparseCreateDnVec(&s->to, n, ap, CUDA_R_32F));
  size_t bytes;
  TRY(SPMV(cusparseSpMV_bufferSize, s, &bytes));
  TRY(cudaMalloc(&s->workspace, bytes + 1));
#if CUSPARSE_VERSION >= 12300
  TRY(SPMV(cusparseSpMV_preprocess, s, s->workspace));
#endif
  return cudaStreamSynchronize(stream);
}

extern "C" int solve(Solver *s, const float *b, float goal, int most, int *iterations) {
  int n = s->n;
  float rr, pap, next_rr;
  TRY(cudaMemsetAsync(s->x, 0, n * sizeof(float), s->stream));
  TRY(cublasScopy(s->blas, n, b, 1, s->r, 1));
  TRY(cublasScopy(s->blas, n, b, 1, s->p, 1));
  TRY(cublasSdot(s->blas, n, s->r, 1, s->r, 1, &rr));
  for (*iterations = 0; std::sqrt(rr) > goal && *iterations < most; ++*iterations) {
    TRY(SPMV(cusparseSpMV, s, s->workspace));
    TRY(cublasSdot(s->blas, n, s->p, 1, s->ap, 1, &pap));
    float alpha = rr / pap, minus_alpha = -alpha;
    TRY(cublasSaxpy(s->blas, n, &alpha, s->p, 1, s->x, 1));
    TRY(cublasSaxpy(s->blas, n, &minus_alpha, s->ap, 1, s->r, 1));
    TRY(cublasSdot(s->blas, n, s->r, 1, s->r, 1, &next_rr));
    float beta = next_rr / rr;
    TRY(cublasSscal(s->blas, n, &beta, s->p, 1));
    TRY(cublasSaxpy(s->blas, n, &ONE, s->r, 1, s->p, 1));
    rr = next_rr;
  }
  return cudaStreamSynchronize(s->stream);
}

extern "C" int release(Solver *s) {
  TRY(cudaFree(s->workspace));
  TRY(cusparseDestroyDnVec(s->from));
  TRY(cusparseDestroyDnVec(s->to));
  TRY(cusparseDestroySpMat(s->a));
  TRY(cusparseDestroy(s->sparse));
  TRY(cublasDestroy(s->blas));
  delete s;
  return 0;
}
