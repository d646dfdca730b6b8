// A step of colliding spheres by the algorithm of NVIDIA's particles: sort (cell, index) pairs, copy the
// spheres in that order while finding each cell's range, look through 27 cells, and write each result
// back to the sphere's own index. Here the sort takes only the bits that a cell's number has, its scratch
// memory is kept, and the collision kernel also moves the spheres.
#include <cub/device/device_radix_sort.cuh>

constexpr int THREADS = 128;

struct World {
  int grid;
  float radius, gravity;
  float3 ball;
  float ball_radius;
};

struct Material {
  float spring, damping, shear, grip_depth, bounce;
};

struct Buffers {
  float4 *places, *velocities, *sorted_places, *sorted_velocities;
  unsigned *cells, *order, *sorted_cells, *sorted_order;
  // The first sphere of each cell, and the one after its last.
  uint2 *ranges;
};

__device__ int cell_along(float coordinate, int grid) {
  return min(max(int((coordinate + 1) * (0.5f * grid)), 0), grid - 1);
}

__global__ void label(Buffers b, World world, int count) {
  int i = blockIdx.x * THREADS + threadIdx.x;
  if (i >= count) return;
  float4 place = b.places[i];
  int grid = world.grid;
  b.cells[i] = (cell_along(place.y, grid) * grid + cell_along(place.z, grid)) * grid + cell_along(place.x, grid);
  b.order[i] = i;
}

__global__ void reorder(Buffers b, int count) {
  int i = blockIdx.x * THREADS + threadIdx.x;
  if (i >= count) return;
  unsigned from = __ldg(b.sorted_order + i), cell = __ldg(b.sorted_cells + i);
  float4 place = __ldg(b.places + from), velocity = __ldg(b.velocities + from);
  if (i == 0 || __ldg(b.sorted_cells + i - 1) != cell) b.ranges[cell].x = i;
  if (i == count - 1 || __ldg(b.sorted_cells + i + 1) != cell) b.ranges[cell].y = i + 1;
  b.sorted_places[i] = place;
  b.sorted_velocities[i] = velocity;
}

__device__ void add_contact(float3 &force, float3 way, float squared, float reach, float3 relative,
                            float grip_per_overlap, Material m) {
  float inverse = rsqrtf(squared);
  float overlap = reach - squared * inverse;
  float grip = fminf(overlap * grip_per_overlap, 1);
  float parting = (relative.x * way.x + relative.y * way.y + relative.z * way.z) * inverse;
  float push = ((m.damping - m.shear) * grip * parting - m.spring * overlap) * inverse;
  float drag = m.shear * grip;
  force.x += way.x * push + relative.x * drag;
  force.y += way.y * push + relative.y * drag;
  force.z += way.z * push + relative.z * drag;
}

__device__ void move(float &place, float &velocity, float force, float radius, float bounce) {
  velocity = fmaxf(fminf(velocity + force, radius), -radius);
  float unhindered = place + velocity;
  place = fmaxf(fminf(unhindered, 1 - radius), radius - 1);
  velocity += (place - unhindered) * (1 + bounce);
}

__global__ void __launch_bounds__(THREADS) collide(Buffers b, World world, Material m, int count) {
  int i = blockIdx.x * THREADS + threadIdx.x;
  if (i >= count) return;
  float4 p = __ldg(b.sorted_places + i), v = __ldg(b.sorted_velocities + i);
  unsigned own = __ldg(b.sorted_order + i);
  float grip_per_overlap = __fdividef(1, m.grip_depth * world.radius), diameter = 2 * world.radius;
  float3 force = {0, -world.gravity, 0};

  int grid = world.grid;
  int cx = cell_along(p.x, grid), cy = cell_along(p.y, grid), cz = cell_along(p.z, grid);
  for (int y = max(cy - 1, 0); y < min(cy + 2, grid); y++) {
    for (int z = max(cz - 1, 0); z < min(cz + 2, grid); z++) {
      uint2 ranges[3];
#pragma unroll
      for (int k = 0; k < 3; k++) {
        unsigned x = cx + k - 1;
        ranges[k] = x < grid ? __ldg(b.ranges + (y * grid + z) * grid + x) : uint2{0, 0};
      }
#pragma unroll
      for (int k = 0; k < 3; k++) {
#pragma unroll 1
        for (unsigned other = ranges[k].x; other < ranges[k].y; other++) {
          float4 q = __ldg(b.sorted_places + other);
          float3 way = {q.x - p.x, q.y - p.y, q.z - p.z};
          float squared = way.x * way.x + way.y * way.y + way.z * way.z;
          if (squared > 0 && squared < diameter * diameter) {
            float4 w = __ldg(b.sorted_velocities + other);
            add_contact(force, way, squared, diameter, {w.x - v.x, w.y - v.y, w.z - v.z}, grip_per_overlap, m);
          }
        }
      }
    }
  }
  float3 way = {world.ball.x - p.x, world.ball.y - p.y, world.ball.z - p.z};
  float squared = way.x * way.x + way.y * way.y + way.z * way.z, reach = world.ball_radius + world.radius;
  if (squared > 0 && squared < reach * reach) {
    add_contact(force, way, squared, reach, {-v.x, -v.y, -v.z}, grip_per_overlap, m);
  }

  move(p.x, v.x, force.x, world.radius, m.bounce);
  move(p.y, v.y, force.y, world.radius, m.bounce);
  move(p.z, v.z, force.z, world.radius, m.bounce);
  b.places[own] = p;
  b.velocities[own] = v;
}

// With a null `scratch`, it only writes how much the sort needs.
extern "C" int particles(void *scratch, size_t *bytes, const Buffers *buffers, const World *world,
                         const Material *material, int count, cudaStream_t stream) {
  Buffers b = *buffers;
  int cells = world->grid * world->grid * world->grid, blocks = (count + THREADS - 1) / THREADS;
  int bits = 1;
  while (1 << bits < cells) bits++;

  if (scratch) label<<<blocks, THREADS, 0, stream>>>(b, *world, count);
  cudaError_t status = cub::DeviceRadixSort::SortPairs(scratch, *bytes, b.cells, b.sorted_cells, b.order,
                                                       b.sorted_order, count, 0, bits, stream);
  if (status || !scratch) return status;
  cudaMemsetAsync(b.ranges, 0, cells * sizeof(uint2), stream);
  reorder<<<blocks, THREADS, 0, stream>>>(b, count);
  collide<<<blocks, THREADS, 0, stream>>>(b, *world, *material, count);
  return cudaGetLastError();
}
