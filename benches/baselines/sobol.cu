// The Sobol sequence by the algorithm of NVIDIA's SobolQRNG: each thread jumps to its first point, and then
// strides through the Gray code.

constexpr int THREADS = 64;

__global__ void by_strides(const unsigned *__restrict__ table, unsigned points, float *__restrict__ output) {
  __shared__ unsigned directions[32];
  if (threadIdx.x < 32) directions[threadIdx.x] = table[32 * blockIdx.y + threadIdx.x];
  __syncthreads();

  output += size_t(points) * blockIdx.y;
  unsigned stride = gridDim.x * THREADS, index = blockIdx.x * THREADS + threadIdx.x;
  int stride_bits = __ffs(stride) - 1;
  unsigned gray = index ^ index >> 1, value = 0;
  for (int bit = 0; bit < stride_bits; bit++) value ^= -(gray >> bit & 1) & directions[bit];

  unsigned below_stride = directions[stride_bits - 1];
  for (; index < points; index += stride) {
    output[index] = value * 0x1p-32f;
    value ^= below_stride ^ directions[__ffs(~(index | (stride - 1))) - 1];
  }
}

// `blocks`, for each dimension, is a power of two.
extern "C" int sobol(const unsigned *table, unsigned points, unsigned dimensions, unsigned blocks, float *output,
                     cudaStream_t stream) {
  by_strides<<<dim3(blocks, dimensions), THREADS, 0, stream>>>(table, points, output);
  return cudaGetLastError();
}
