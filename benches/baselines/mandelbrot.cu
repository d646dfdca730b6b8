// Escape counts by the algorithm of NVIDIA's Mandelbrot: an unrolled loop that tests for escape in each
// iteration. It has our kernel's fused arithmetic and its shape of block, so the counts are the same.

constexpr int COLUMNS = 8, ROWS = 16, LIMIT = 512;

template <class T>
__global__ void count_all(T left, T top, T spacing, int side, unsigned *__restrict__ counts) {
  int column = blockIdx.x * COLUMNS + threadIdx.x, row = blockIdx.y * ROWS + threadIdx.y;
  if (column >= side || row >= side) return;
  T cx = fma(T(column), spacing, left), cy = fma(-T(row), spacing, top);
  T x = cx, y = cy;
  int count = 0;
#pragma unroll 16
  for (; count < LIMIT; count++) {
    if (!(fma(x, x, y * y) < T(16))) break;
    T next = fma(x, x, fma(-y, y, cx));
    y = fma(x + x, y, cy);
    x = next;
  }
  counts[row * side + column] = count;
}

extern "C" int mandelbrot(int is_double, double left, double top, double spacing, int side,
                          unsigned *counts, cudaStream_t stream) {
  dim3 grid((side + COLUMNS - 1) / COLUMNS, (side + ROWS - 1) / ROWS), block(COLUMNS, ROWS);
  if (is_double)
    count_all<double><<<grid, block, 0, stream>>>(left, top, spacing, side, counts);
  else
    count_all<float><<<grid, block, 0, stream>>>(left, top, spacing, side, counts);
  return cudaGetLastError();
}
