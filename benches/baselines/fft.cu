// convolution_fft2d's first form in C++: the same two kernels around the same calls of cuFFT.
#include <cufft.h>

#define TRY(call) \
  if (int error = (call)) return error

__device__ unsigned source(unsigned at, unsigned side, unsigned reach) {
  return at < side + reach ? min(at, side - 1) : 0;
}

__global__ void pad_image(const float *__restrict__ image, unsigned side, unsigned reach, float4 *padded,
                          unsigned padded_side) {
  unsigned quad = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned left = 4 * quad, top = 4 * (blockIdx.y * blockDim.y + threadIdx.y);
  if (left >= padded_side || top >= padded_side) return;
  float4 patch[4];
#pragma unroll
  for (unsigned y = 0; y < 4; y++) {
    const float *row = image + size_t(source(top + y, side, reach)) * side;
    patch[y] = {row[source(left, side, reach)], row[source(left + 1, side, reach)],
                row[source(left + 2, side, reach)], row[source(left + 3, side, reach)]};
  }
#pragma unroll
  for (unsigned y = 0; y < 4; y++) padded[size_t(top + y) * (padded_side / 4) + quad] = patch[y];
}

__global__ void multiply(const float2 *__restrict__ filter, float scale, float2 *spectrum, unsigned len) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= len) return;
  float2 a = spectrum[i], b = filter[i];
  spectrum[i] = {scale * (a.x * b.x - a.y * b.y), scale * (a.x * b.y + a.y * b.x)};
}

static cufftHandle forward, inverse;

extern "C" int prepare(int padded_side, cudaStream_t stream) {
  TRY(cufftPlan2d(&forward, padded_side, padded_side, CUFFT_R2C));
  TRY(cufftPlan2d(&inverse, padded_side, padded_side, CUFFT_C2R));
  TRY(cufftSetStream(forward, stream));
  return cufftSetStream(inverse, stream);
}

extern "C" int convolve(const float *image, const float2 *filter, float2 *spectrum, float *pixels, unsigned side,
                        unsigned reach, unsigned padded_side, cudaStream_t stream) {
  dim3 grid((padded_side / 4 + 31) / 32, (padded_side / 4 + 7) / 8);
  pad_image<<<grid, dim3(32, 8), 0, stream>>>(image, side, reach, (float4 *)pixels, padded_side);
  TRY(cufftExecR2C(forward, pixels, spectrum));
  unsigned len = padded_side * (padded_side / 2 + 1);
  multiply<<<(len + 255) / 256, 256, 0, stream>>>(filter, 1.0f / padded_side / padded_side, spectrum, len);
  TRY(cufftExecC2R(inverse, spectrum, pixels));
  return cudaGetLastError();
}

extern "C" int release() {
  TRY(cufftDestroy(forward));
  return cufftDestroy(inverse);
}
