// The cost of a launch in C++: vector_add's kernel on one block, launched again and again.

__global__ void add(const float *a, const float *b, float *sums, size_t n) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) sums[i] = a[i] + b[i];
}

// Waits after each launch, or only after the last. Errors are checked only at the waits.
extern "C" int launches(const float *a, const float *b, float *sums, size_t n, size_t count,
                        bool wait_each, cudaStream_t stream) {
  for (size_t launch = 0; launch < count; launch++) {
    add<<<1, n, 0, stream>>>(a, b, sums, n);
    if (wait_each) {
      if (int error = cudaStreamSynchronize(stream)) return error;
    }
  }
  if (int error = cudaGetLastError()) return error;
  return cudaStreamSynchronize(stream);
}
