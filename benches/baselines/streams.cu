// One stream's share of simple_streams in C++: the kernel, and then the copy.

__global__ void generate(unsigned *values, size_t n, unsigned first, unsigned multiplier,
                         unsigned rounds) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) {
    unsigned x = first + i;
    for (unsigned round = 0; round < rounds; round++) x = x * multiplier + 1;
    values[i] = x;
  }
}

extern "C" int piece(unsigned *device, unsigned *host, size_t n, unsigned first, unsigned multiplier,
                     unsigned rounds, cudaStream_t stream) {
  generate<<<(n + 255) / 256, 256, 0, stream>>>(device, n, first, multiplier, rounds);
  if (int error = cudaGetLastError()) return error;
  return cudaMemcpyAsync(host, device, n * sizeof *host, cudaMemcpyDeviceToHost, stream);
}
