// One step of the 25-point stencil, by the algorithm of NVIDIA's FDTD3d: a block of 32 x 16 threads
// marches a tile through all the planes, with the tile in shared memory and a queue in registers.

constexpr int RADIUS = 4, COLUMNS = 32, ROWS = 16;

struct Weights {
  float at[RADIUS + 1];
};

// Both pointers are to the first cell inside the halo.
__global__ void __launch_bounds__(COLUMNS *ROWS, 3)
    march(const float *__restrict__ old, float *__restrict__ next, int side, int row_pitch,
          int plane_pitch, Weights weights) {
  __shared__ float tile[ROWS + 2 * RADIUS][COLUMNS + 2 * RADIUS];
  int x = blockIdx.x * COLUMNS + threadIdx.x, y = blockIdx.y * ROWS + threadIdx.y;
  int column = threadIdx.x + RADIUS, row = threadIdx.y + RADIUS;
  bool is_inside = x < side && y < side;
  bool can_read = x < side + RADIUS && y < side + RADIUS;
  bool has_rows = threadIdx.y < RADIUS && can_read, has_columns = threadIdx.x < RADIUS && can_read;
  int cell = y * row_pitch + x;

  float queue[2 * RADIUS + 1] = {};
#pragma unroll
  for (int k = 0; k < 2 * RADIUS; k++)
    if (can_read) queue[k + 1] = old[cell + (k - RADIUS) * plane_pitch];

#pragma unroll 9
  for (int z = 0; z < side; z++, cell += plane_pitch) {
#pragma unroll
    for (int k = 0; k < 2 * RADIUS; k++) queue[k] = queue[k + 1];
    if (can_read) queue[2 * RADIUS] = old[cell + RADIUS * plane_pitch];

    __syncthreads();
    if (has_rows) {
      tile[row - RADIUS][column] = old[cell - RADIUS * row_pitch];
      tile[row + ROWS][column] = old[cell + ROWS * row_pitch];
    }
    if (has_columns) {
      tile[row][column - RADIUS] = old[cell - RADIUS];
      tile[row][column + COLUMNS] = old[cell + COLUMNS];
    }
    tile[row][column] = queue[RADIUS];
    __syncthreads();

    float sum = weights.at[0] * queue[RADIUS];
#pragma unroll
    for (int k = 1; k <= RADIUS; k++)
      sum += weights.at[k] * (tile[row][column - k] + tile[row][column + k] + tile[row - k][column] +
                              tile[row + k][column] + queue[RADIUS - k] + queue[RADIUS + k]);
    if (is_inside) next[cell] = sum;
  }
}

extern "C" int fdtd(const float *old, float *next, int side, int row_pitch, int plane_pitch,
                    const Weights *weights, cudaStream_t stream) {
  dim3 grid((side + COLUMNS - 1) / COLUMNS, (side + ROWS - 1) / ROWS);
  march<<<grid, dim3(COLUMNS, ROWS), 0, stream>>>(old, next, side, row_pitch, plane_pitch, *weights);
  return cudaGetLastError();
}
