// The calls of cuBLAS that batch_cublas and matrix_mul_cublas make, from C++. Each function waits for its work.
#include <cublas_v2.h>

#define TRY(call) \
  if (int error = (call)) return error

// The matrices of `count` products lie end to end. The arrays of pointers are on the device.
struct Products {
  int m, n, k, count;
  float alpha, beta;
  float *a, *b, *c;
  float **to_a, **to_b, **to_c;
  const cudaStream_t *streams;
};

static cublasHandle_t blas;

static int queue_one(const Products *p, size_t i) {
  int m = p->m, n = p->n, k = p->k;
  return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &p->alpha, p->a + i * m * k, m, p->b + i * k * n, k,
                     &p->beta, p->c + i * m * n, m);
}

// The stream is set here, so that work which stays in it has no such call.
extern "C" int prepare(const Products *p) {
  TRY(cublasCreate(&blas));
  return cublasSetStream(blas, p->streams[0]);
}

extern "C" int in_a_loop(const Products *p) {
  for (int i = 0; i < p->count; i++) TRY(queue_one(p, i));
  return cudaStreamSynchronize(p->streams[0]);
}

extern "C" int in_streams(const Products *p) {
  for (int i = 0; i < p->count; i++) {
    TRY(cublasSetStream(blas, p->streams[i]));
    TRY(queue_one(p, i));
  }
  return cudaDeviceSynchronize();
}

extern "C" int batched(const Products *p) {
  int m = p->m, n = p->n, k = p->k;
  TRY(cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &p->alpha, p->to_a, m, p->to_b, k, &p->beta,
                         p->to_c, m, p->count));
  return cudaStreamSynchronize(p->streams[0]);
}

extern "C" int repeat_the_first(const Products *p, int times) {
  for (int i = 0; i < times; i++) TRY(queue_one(p, 0));
  return cudaStreamSynchronize(p->streams[0]);
}

extern "C" int release() { return cublasDestroy(blas); }
