// One batch of bandwidth_test's copies in C++. The runtime works out the direction from the addresses.

extern "C" int batch(void *to, const void *from, size_t bytes, size_t copies, cudaStream_t stream) {
  for (size_t copy = 0; copy < copies; copy++)
    if (int error = cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream)) return error;
  return 0;
}
