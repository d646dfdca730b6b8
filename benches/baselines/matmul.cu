// C = A B for square matrices whose rows lie end to end: matrix_mul's tiled kernel in C++, and cuBLAS.
#include <cublas_v2.h>

constexpr unsigned TILE = 32;

__global__ void __launch_bounds__(TILE *TILE, 2)
    tiled_kernel(const float *__restrict__ a, const float *__restrict__ b, unsigned rows,
                 unsigned depth, unsigned columns, float *c) {
  __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
  unsigned x = threadIdx.x, y = threadIdx.y;
  unsigned row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (unsigned first = 0; first < depth; first += TILE) {
    a_tile[y][x] = row < rows && first + x < depth ? a[size_t(row) * depth + first + x] : 0;
    b_tile[y][x] = first + y < depth && column < columns ? b[size_t(first + y) * columns + column] : 0;
    __syncthreads();
#pragma unroll
    for (unsigned k = 0; k < TILE; k++) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[size_t(row) * columns + column] = sum;
}

extern "C" int tiled(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
  unsigned tiles = (n + TILE - 1) / TILE;
  tiled_kernel<<<dim3(tiles, tiles), dim3(TILE, TILE), 0, stream>>>(a, b, n, n, n, c);
  return cudaGetLastError();
}

extern "C" int sgemm(const float *a, const float *b, float *c, int n, cudaStream_t stream) {
  static cublasHandle_t handle;
  if (!handle) {
    if (int error = cublasCreate(&handle)) return error;
    // The default mode, named here because it is the one without TF32.
    if (int error = cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH)) return error;
  }
  if (int error = cublasSetStream(handle, stream)) return error;
  // cuBLAS reads columns, so it sees each matrix transposed, and B A is then the transpose of C.
  float one = 1, zero = 0;
  return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n);
}
