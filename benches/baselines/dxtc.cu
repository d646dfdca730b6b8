// DXT1 by the algorithm of NVIDIA's dxtc. A block of 64 threads takes a tile, sorts its colours along
// their principal axis, and fits endpoints to each pattern of indices with a loop over the 16 pixels.

#include <vector>

constexpr int THREADS = 64, PIXELS = 16;

// A pattern has two bits for each sorted pixel: its steps from the end colour towards the start.
constexpr int PATTERNS_OF_FOUR = 965, PATTERNS = PATTERNS_OF_FOUR + 150;
__device__ unsigned patterns[PATTERNS];

struct Fit {
  float error;
  unsigned start, end;
};

__device__ float sum_of_16(float value) {
#pragma unroll
  for (int bit = 8; bit > 0; bit /= 2) value += __shfl_xor_sync(0xffff, value, bit);
  return value;
}

// Run by 16 lanes, each with its own pixel.
__device__ float distance_along_axis(const float (&colour)[3], const float (&total)[3]) {
  float covariance[3][3], axis[3] = {1, 1, 1};
#pragma unroll
  for (int i = 0; i < 3; i++)
#pragma unroll
    for (int j = i; j < 3; j++)
      covariance[i][j] = covariance[j][i] =
          sum_of_16((colour[i] - total[i] / PIXELS) * (colour[j] - total[j] / PIXELS));
#pragma unroll
  for (int round = 0; round < 8; round++) {
    float product[3], largest = 1e-20f;
#pragma unroll
    for (int i = 0; i < 3; i++) {
      product[i] = covariance[i][0] * axis[0] + covariance[i][1] * axis[1] + covariance[i][2] * axis[2];
      largest = fmaxf(largest, fabsf(product[i]));
    }
#pragma unroll
    for (int i = 0; i < 3; i++) axis[i] = __fdividef(product[i], largest);
  }
  return colour[0] * axis[0] + colour[1] * axis[1] + colour[2] * axis[2];
}

template <int STEPS> __device__ Fit fit(const float4 *sorted, float4 total, unsigned pattern) {
  float weighted[3] = {}, shares = 0, squares = 0;
#pragma unroll
  for (int rank = 0; rank < PIXELS; rank++) {
    float share = __uint_as_float(0x4b000000 | (pattern >> 2 * rank & 3)) - 0x1p23f;
    float4 colour = sorted[rank];
    weighted[0] += share * colour.x, weighted[1] += share * colour.y, weighted[2] += share * colour.z;
    shares += share, squares += share * share;
  }
  float aa = squares * (1.0f / (STEPS * STEPS)), ab = shares * (1.0f / STEPS) - aa;
  float bb = PIXELS - aa - 2 * ab, inverse = __fdividef(1, aa * bb - ab * ab);

  Fit result = {};
  const float totals[3] = {total.x, total.y, total.z};
#pragma unroll
  for (int k = 0; k < 3; k++) {
    const int levels = k == 1 ? 63 : 31;
    float ax = weighted[k] * (1.0f / STEPS), bx = totals[k] - ax;
    float a = rintf(__saturatef((ax * bb - bx * ab) * inverse) * levels);
    float b = rintf(__saturatef((bx * aa - ax * ab) * inverse) * levels);
    result.start = result.start * (levels + 1) + unsigned(a);
    result.end = result.end * (levels + 1) + unsigned(b);
    a *= 1.0f / levels, b *= 1.0f / levels;
    result.error += a * (a * aa + 2 * (b * ab - ax)) + b * (b * bb - 2 * bx);
  }
  return result;
}

__global__ void __launch_bounds__(THREADS)
    compress(const uchar4 *__restrict__ picture, int width, uint2 *__restrict__ blocks) {
  __shared__ float4 sorted[PIXELS], total;
  __shared__ float lowest_of_warp[THREADS / 32];
  __shared__ int best_of_warp[THREADS / 32];
  int t = threadIdx.x, rank = 0;

  if (t < PIXELS) {
    uchar4 bytes = picture[(blockIdx.y * 4 + t / 4) * width + blockIdx.x * 4 + t % 4];
    float colour[3] = {bytes.x * (1.0f / 255), bytes.y * (1.0f / 255), bytes.z * (1.0f / 255)};
    float sums[3] = {sum_of_16(colour[0]), sum_of_16(colour[1]), sum_of_16(colour[2])};
    float ours = distance_along_axis(colour, sums);
#pragma unroll
    for (int other = 0; other < PIXELS; other++) {
      float theirs = __shfl_sync(0xffff, ours, other);
      rank += theirs < ours || (theirs == ours && other < t);
    }
    sorted[rank] = make_float4(colour[0], colour[1], colour[2], 0);
    if (t == 0) total = make_float4(sums[0], sums[1], sums[2], 0);
  }
  __syncthreads();

  float lowest = INFINITY;
  int best = 0;
  auto keep = [&](float error, int number) {
    if (error < lowest) lowest = error, best = number;
  };
  for (int number = t; number < PATTERNS_OF_FOUR; number += THREADS)
    keep(fit<3>(sorted, total, patterns[number]).error, number);
  for (int number = PATTERNS_OF_FOUR + t; number < PATTERNS; number += THREADS)
    keep(fit<2>(sorted, total, patterns[number]).error, number);
#pragma unroll
  for (int lanes = 16; lanes > 0; lanes /= 2)
    keep(__shfl_down_sync(~0u, lowest, lanes), __shfl_down_sync(~0u, best, lanes));
  if (t % 32 == 0) lowest_of_warp[t / 32] = lowest, best_of_warp[t / 32] = best;
  __syncthreads();
  if (t >= PIXELS) return;

  best = best_of_warp[lowest_of_warp[1] < lowest_of_warp[0]];
  unsigned pattern = patterns[best], steps = best < PATTERNS_OF_FOUR ? 3 : 2;
  Fit winner = steps == 3 ? fit<3>(sorted, total, pattern) : fit<2>(sorted, total, pattern);
  unsigned from_start = steps - (pattern >> 2 * rank & 3), first = winner.start, second = winner.end;
  if ((first > second) != (steps == 3))
    first = winner.end, second = winner.start, from_start = steps - from_start;
  unsigned index = first == second || from_start == 0 ? 0 : from_start == steps ? 1 : from_start + 1;
  unsigned indices = index << 2 * t;
#pragma unroll
  for (int bit = 8; bit > 0; bit /= 2) indices |= __shfl_xor_sync(0xffff, indices, bit);
  if (t == 0) blocks[blockIdx.y * gridDim.x + blockIdx.x] = make_uint2(first | second << 16, indices);
}

extern "C" int upload_patterns() {
  std::vector<unsigned> all;
  auto add = [&](int a, int b, int c) {
    unsigned pattern = 0;
    for (int rank = 0; rank < PIXELS; rank++)
      pattern |= unsigned((rank < a) + (rank < b) + (rank < c)) << 2 * rank;
    if ((pattern & 3) != pattern >> 30) all.push_back(pattern);
  };
  for (int a = 0; a <= PIXELS; a++)
    for (int b = a; b <= PIXELS; b++)
      for (int c = b; c <= PIXELS; c++) add(a, b, c);
  for (int a = 0; a <= PIXELS; a++)
    for (int b = a; b <= PIXELS; b++) add(0, a, b);
  if (all.size() != PATTERNS) return cudaErrorInvalidValue;
  return cudaMemcpyToSymbol(patterns, all.data(), sizeof patterns);
}

// The picture is a square, whose side is a multiple of 4.
extern "C" int dxtc(const uchar4 *picture, int side, uint2 *blocks, cudaStream_t stream) {
  compress<<<dim3(side / 4, side / 4), THREADS, 0, stream>>>(picture, side, blocks);
  return cudaGetLastError();
}
