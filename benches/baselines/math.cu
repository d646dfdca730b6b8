// Loops that do little but call one function, as in math_accuracy's `loops`.

enum Function { EXP, LOG, SIN, POW };

template <Function function>
__global__ void iterate(const float *__restrict__ offsets, float factor, float exponent,
                        float *__restrict__ sums) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  float offset = offsets[i];
  float x = 0, sum = 0;
#pragma unroll 16
  for (int round = 0; round < 1024; round++) {
    float argument = fmaf(factor, x, offset);
    if (function == EXP) x = expf(argument);
    if (function == LOG) x = logf(argument);
    if (function == SIN) x = sinf(argument);
    if (function == POW) x = powf(argument, exponent);
    sum += x;
  }
  sums[i] = sum;
}

extern "C" int math_loop(int function, const float *offsets, float factor, float exponent,
                         float *sums, size_t n, cudaStream_t stream) {
  decltype(&iterate<EXP>) kernels[] = {iterate<EXP>, iterate<LOG>, iterate<SIN>, iterate<POW>};
  kernels[function]<<<n / 256, 256, 0, stream>>>(offsets, factor, exponent, sums);
  return cudaGetLastError();
}
