// Block matching by the algorithm of NVIDIA's stereoDisparity: for each disparity, a block of 32 x 8
// threads reads textures, keeps the differences in shared memory, and sums them across and then down.

constexpr int RADIUS = 8, WINDOW = 2 * RADIUS + 1, COLUMNS = 32, ROWS = 8;
constexpr int PARTS = (ROWS + 2 * RADIUS) / ROWS;

__global__ void __launch_bounds__(COLUMNS *ROWS)
    match(cudaTextureObject_t left, cudaTextureObject_t right, int width, int height, int least,
          int most, int *__restrict__ disparities) {
  __shared__ unsigned differences[ROWS + 2 * RADIUS][COLUMNS + 2 * RADIUS];
  __shared__ unsigned row_sums[ROWS + 2 * RADIUS][COLUMNS];
  int column = threadIdx.x, row = threadIdx.y;
  int x = blockIdx.x * COLUMNS + column, y = blockIdx.y * ROWS + row;
  bool has_second = column < 2 * RADIUS;

  unsigned first[PARTS], second[PARTS];
#pragma unroll
  for (int part = 0; part < PARTS; part++) {
    first[part] = tex2D<unsigned>(left, x - RADIUS, y - RADIUS + part * ROWS);
    second[part] = tex2D<unsigned>(left, x - RADIUS + COLUMNS, y - RADIUS + part * ROWS);
  }

  unsigned lowest_cost = ~0u;
  int best = 0;
  for (int disparity = most; disparity >= least; disparity--) {
#pragma unroll
    for (int part = 0; part < PARTS; part++) {
      int from_x = x - RADIUS - disparity, from_y = y - RADIUS + part * ROWS;
      unsigned *line = differences[row + part * ROWS];
      line[column] = __vsadu4(first[part], tex2D<unsigned>(right, from_x, from_y));
      if (has_second)
        line[column + COLUMNS] = __vsadu4(second[part], tex2D<unsigned>(right, from_x + COLUMNS, from_y));
    }
    __syncthreads();

#pragma unroll
    for (int part = 0; part < PARTS; part++) {
      unsigned sum = 0;
#pragma unroll
      for (int k = 0; k < WINDOW; k++) sum += differences[row + part * ROWS][column + k];
      row_sums[row + part * ROWS][column] = sum;
    }
    __syncthreads();

    unsigned cost = 0;
#pragma unroll
    for (int k = 0; k < WINDOW; k++) cost += row_sums[row + k][column];
    if (cost < lowest_cost) lowest_cost = cost, best = disparity;
  }
  if (x < width && y < height) disparities[y * width + x] = best;
}

// A texture over rows that lie end to end. It lives as long as the context.
extern "C" int make_texture(void *pixels, int width, int height, cudaTextureObject_t *texture) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {pixels, cudaCreateChannelDesc<unsigned>(), size_t(width), size_t(height),
                          width * sizeof(unsigned)};
  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  return cudaCreateTextureObject(texture, &resource, &sampling, nullptr);
}

extern "C" int stereo(cudaTextureObject_t left, cudaTextureObject_t right, int width, int height,
                      int least, int most, int *disparities, cudaStream_t stream) {
  dim3 grid((width + COLUMNS - 1) / COLUMNS, (height + ROWS - 1) / ROWS);
  match<<<grid, dim3(COLUMNS, ROWS), 0, stream>>>(left, right, width, height, least, most, disparities);
  return cudaGetLastError();
}
