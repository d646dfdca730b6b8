// A dyadic convolution by the algorithm of NVIDIA's fastWalshTransform.

constexpr int MOST_SHARED_STAGES = 11;

// Two stages, on the four values that are `distance` apart in group `number`.
__device__ void radix_4(float *values, int number, int distance) {
  int low = number & (distance - 1);
  float *at = values + 4 * (number - low) + low;
  float a = at[0], b = at[distance], c = at[2 * distance], d = at[3 * distance];
  at[0] = (a + c) + (b + d);
  at[distance] = (a + c) - (b + d);
  at[2 * distance] = (a - c) + (b - d);
  at[3 * distance] = (a - c) - (b - d);
}

__global__ void in_global_memory(float *values, int distance) {
  radix_4(values, blockIdx.x * blockDim.x + threadIdx.x, distance);
}

// A thread for every four values of a tile.
__global__ void in_shared_memory(float *values, int stages) {
  __shared__ float tile[1 << MOST_SHARED_STAGES];
  int len = 1 << stages;
  values += blockIdx.x * len;
  for (int i = threadIdx.x; i < len; i += blockDim.x) tile[i] = values[i];
  for (int distance = len / 4; distance > 0; distance /= 4) {
    __syncthreads();
    radix_4(tile, threadIdx.x, distance);
  }
  if (stages % 2) {
    __syncthreads();
    for (int i = 2 * threadIdx.x; i < len; i += 2 * blockDim.x) {
      float a = tile[i], b = tile[i + 1];
      tile[i] = a + b;
      tile[i + 1] = a - b;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < len; i += blockDim.x) values[i] = tile[i];
}

__global__ void multiply(float *__restrict__ values, const float *__restrict__ filter, float scale) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] *= filter[i] * scale;
}

static void transform(float *values, int stages, cudaStream_t stream) {
  int n = 1 << stages;
  for (; stages > MOST_SHARED_STAGES; stages -= 2)
    in_global_memory<<<n / 4 / 256, 256, 0, stream>>>(values, 1 << (stages - 2));
  in_shared_memory<<<n >> stages, 1 << (stages - 2), 0, stream>>>(values, stages);
}

// In place, on `2^stages` values, which are at least 1,024.
extern "C" int convolve(float *values, float *filter, int stages, cudaStream_t stream) {
  int n = 1 << stages;
  transform(filter, stages, stream);
  transform(values, stages, stream);
  multiply<<<n / 256, 256, 0, stream>>>(values, filter, 1.0f / n);
  transform(values, stages, stream);
  return cudaGetLastError();
}
