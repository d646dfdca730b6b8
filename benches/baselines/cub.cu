// CUB's algorithms, behind one signature. With a null `scratch`, each only writes how much it needs.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

// `buffers` has the inputs, and then the outputs.
#define ALGORITHM(name) \
  extern "C" int name(void *scratch, size_t *bytes, void **buffers, int n, cudaStream_t stream)
#define IN(Type, index) static_cast<const Type *>(buffers[index])
#define OUT(Type, index) static_cast<Type *>(buffers[index])

using u32 = unsigned;
using u64 = unsigned long long;

struct alignas(8) Pair {
  u32 key, value;
};

struct Less {
  __device__ bool operator()(u32 a, u32 b) const { return a < b; }
  __device__ bool operator()(Pair a, Pair b) const { return a.key < b.key; }
};

struct Below {
  u32 limit;
  __device__ bool operator()(u32 number) const { return number < limit; }
};

ALGORITHM(reduce) { return cub::DeviceReduce::Sum(scratch, *bytes, IN(float, 0), OUT(float, 1), n, stream); }

ALGORITHM(scan) { return cub::DeviceScan::ExclusiveSum(scratch, *bytes, IN(u32, 0), OUT(u32, 1), n, stream); }

ALGORITHM(histogram) {
  return cub::DeviceHistogram::HistogramEven(scratch, *bytes, IN(unsigned char, 0), OUT(u32, 1), 257, 0, 256, n,
                                             stream);
}

ALGORITHM(select_if) {
  return cub::DeviceSelect::If(scratch, *bytes, IN(u32, 0), OUT(u32, 1), OUT(int, 2), n, Below{1u << 31}, stream);
}

ALGORITHM(reduce_by_key) {
  // With the standard library's `plus`, CUB picks the settings that it has tuned for a sum.
  return cub::DeviceReduce::ReduceByKey(scratch, *bytes, IN(u32, 0), OUT(u32, 2), IN(u32, 1), OUT(u32, 3),
                                        OUT(int, 4), cuda::std::plus<>{}, n, stream);
}

ALGORITHM(radix_sort) {
  return cub::DeviceRadixSort::SortKeys(scratch, *bytes, IN(u32, 0), OUT(u32, 1), n, 0, 32, stream);
}

ALGORITHM(radix_sort_u64) {
  return cub::DeviceRadixSort::SortKeys(scratch, *bytes, IN(u64, 0), OUT(u64, 1), n, 0, 64, stream);
}

ALGORITHM(radix_sort_pairs) {
  return cub::DeviceRadixSort::SortPairs(scratch, *bytes, IN(u32, 0), OUT(u32, 2), IN(u32, 1), OUT(u32, 3), n, 0, 32,
                                         stream);
}

ALGORITHM(merge_sort_structs) {
  return cub::DeviceMergeSort::SortKeysCopy(scratch, *bytes, IN(Pair, 0), OUT(Pair, 1), n, Less{}, stream);
}

ALGORITHM(merge_sort_columns) {
  return cub::DeviceMergeSort::SortPairsCopy(scratch, *bytes, IN(u32, 0), IN(u32, 1), OUT(u32, 2), OUT(u32, 3), n,
                                             Less{}, stream);
}
