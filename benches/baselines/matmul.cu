// C = A B for square matrices whose rows lie end to end: matrix_mul's tiled kernel in C++, and cuBLAS.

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
