// CUB's algorithms, behind one signature. With a null `scratch`, each only writes how much it needs.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#define ALGORITHM(name, In, Out)                                                            \
  extern "C" int name(void *scratch, size_t *bytes, const In *input, Out *output, int n, \
                      cudaStream_t stream)

ALGORITHM(reduce, float, float) {
  return cub::DeviceReduce::Sum(scratch, *bytes, input, output, n, stream);
}

ALGORITHM(scan, unsigned, unsigned) {
  return cub::DeviceScan::ExclusiveSum(scratch, *bytes, input, output, n, stream);
}

ALGORITHM(histogram, unsigned char, unsigned) {
  return cub::DeviceHistogram::HistogramEven(scratch, *bytes, input, output, 257, 0, 256, n, stream);
}

ALGORITHM(radix_sort, unsigned, unsigned) {
  return cub::DeviceRadixSort::SortKeys(scratch, *bytes, input, output, n, 0, 32, stream);
}
