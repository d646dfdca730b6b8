// Marching cubes by the algorithm of NVIDIA's marchingCubes: classify each cell, scan the occupied flags and
// the counts, compact, and give each occupied cell a thread. It has our table of cases and our vertices.
// Where the original uses Thrust and waits four times, this has CUB, scratch that is kept, and one wait.
// Its side is a power of two, so that a cell's coordinates take only shifts.

#include <cub/device/device_scan.cuh>

using Patch = unsigned long long;

struct Field {
  const unsigned char *voxels;
  const Patch *table;
  unsigned shift;
  float isovalue;

  __device__ uint3 point(unsigned cell) const {
    unsigned mask = (1u << shift) - 1;
    return {cell & mask, cell >> shift & mask, cell >> 2 * shift};
  }
  __device__ float level(unsigned cell, unsigned x, unsigned y, unsigned z) const {
    return __ldg(voxels + cell + x + (y << shift) + (z << 2 * shift));
  }
  __device__ Patch patch(unsigned cell) const {
    unsigned which = 0;
#pragma unroll
    for (int c = 0; c < 8; c++) which |= unsigned(level(cell, c & 1, c >> 1 & 1, c >> 2) > isovalue) << c;
    return __ldg(table + which);
  }
};

constexpr int THREADS = 128, CELL_THREADS = 64;

__global__ void classify(Field field, unsigned *__restrict__ counts, unsigned *__restrict__ occupied) {
  unsigned cell = blockIdx.x * THREADS + threadIdx.x, last = (1u << field.shift) - 1;
  uint3 at = field.point(cell);
  unsigned count = at.x < last && at.y < last && at.z < last ? field.patch(cell) >> 60 : 0;
  counts[cell] = count;
  occupied[cell] = count > 0;
}

// Four cells to a thread, in one load.
__global__ void compact(const uint4 *__restrict__ occupied, const unsigned *__restrict__ places, unsigned *__restrict__ cells) {
  unsigned quad = blockIdx.x * THREADS + threadIdx.x;
  uint4 loaded = occupied[quad];
  unsigned flags[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
  for (int i = 0; i < 4; i++)
    if (flags[i]) cells[places[4 * quad + i]] = 4 * quad + i;
}

// As in the original, a thread puts the crossings of all twelve edges in shared memory.
__global__ void generate(Field field, const unsigned *__restrict__ cells, unsigned cell_count,
                         const unsigned *__restrict__ offsets, float4 *__restrict__ positions, float4 *__restrict__ normals) {
  __shared__ float3 crossings[12][CELL_THREADS];
  unsigned index = blockIdx.x * CELL_THREADS + threadIdx.x;
  if (index >= cell_count) return;
  unsigned cell = cells[index], first = 3 * offsets[cell];
  uint3 at = field.point(cell);
  Patch patch = field.patch(cell);
#pragma unroll
  for (int edge = 0; edge < 12; edge++) {
    int axis = edge / 4;
    unsigned low[3] = {}, along[3] = {};
    along[axis] = 1;
    low[(axis + 1) % 3] = edge & 1;
    low[(axis + 2) % 3] = edge >> 1 & 1;
    float from = field.level(cell, low[0], low[1], low[2]);
    float to = field.level(cell, low[0] + along[0], low[1] + along[1], low[2] + along[2]);
    float share = fminf(fmaxf(__fdividef(field.isovalue - from, to - from), 1 / 256.f), 255 / 256.f);
    crossings[edge][threadIdx.x] = {at.x + low[0] + along[0] * share, at.y + low[1] + along[1] * share, at.z + low[2] + along[2] * share};
  }
  for (unsigned count = patch >> 60; count > 0; count--, patch >>= 12, first += 3) {
    float3 v[3];
    for (int i = 0; i < 3; i++) v[i] = crossings[patch >> 4 * i & 15][threadIdx.x];
    float3 b = {v[1].x - v[0].x, v[1].y - v[0].y, v[1].z - v[0].z}, c = {v[2].x - v[0].x, v[2].y - v[0].y, v[2].z - v[0].z};
    float3 n = {b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x};
    float scale = rsqrtf(n.x * n.x + n.y * n.y + n.z * n.z);
    for (int i = 0; i < 3; i++) {
      positions[first + i] = {v[i].x, v[i].y, v[i].z, 1};
      normals[first + i] = {n.x * scale, n.y * scale, n.z * scale, 0};
    }
  }
}

// `scratch` has six words for each cell, of which the last are CUB's. `totals` is two words of pinned
// memory, and gets the numbers of occupied cells and of triangles. The mesh has room for `room` triangles.
extern "C" int marching_cubes(const unsigned char *voxels, unsigned shift, float isovalue, const Patch *table,
                              unsigned *scratch, unsigned *totals, float4 *positions, float4 *normals, unsigned room,
                              cudaStream_t stream) {
  Field field = {voxels, table, shift, isovalue};
  unsigned len = 1u << 3 * shift;
  unsigned *counts = scratch, *occupied = counts + len, *offsets = occupied + len, *places = offsets + len, *cells = places + len;
  size_t bytes = 4 * size_t(len);

  classify<<<len / THREADS, THREADS, 0, stream>>>(field, counts, occupied);
  cub::DeviceScan::ExclusiveSum(cells + len, bytes, counts, offsets, len, stream);
  cub::DeviceScan::ExclusiveSum(cells + len, bytes, occupied, places, len, stream);
  compact<<<len / 4 / THREADS, THREADS, 0, stream>>>((const uint4 *)occupied, places, cells);
  cudaMemcpyAsync(totals, places + len - 1, 4, cudaMemcpyDeviceToHost, stream);
  cudaMemcpyAsync(totals + 1, offsets + len - 1, 4, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  if (totals[1] > room) return cudaErrorInvalidValue;
  generate<<<(totals[0] + CELL_THREADS - 1) / CELL_THREADS, CELL_THREADS, 0, stream>>>(field, cells, totals[0], offsets, positions, normals);
  cudaStreamSynchronize(stream);
  return cudaGetLastError();
}
