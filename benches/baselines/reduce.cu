// CUB's sum. With a null `scratch` it only writes how many bytes of scratch it needs.
#include <cub/device/device_reduce.cuh>

extern "C" int reduce(void *scratch, size_t *scratch_bytes, const float *input, float *total, int n,
                      cudaStream_t stream) {
  return cub::DeviceReduce::Sum(scratch, *scratch_bytes, input, total, n, stream);
}
