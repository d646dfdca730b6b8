// All-pairs gravity by the algorithm of NVIDIA's nbody: a thread for each body, and tiles of bodies in
// shared memory. The tile's size is a constant here, and the count is a multiple of it.

constexpr int THREADS = 256;

__global__ void __launch_bounds__(THREADS)
    advance(const float4 *__restrict__ bodies, float4 *__restrict__ moved,
            float4 *__restrict__ velocities, int count, float time_step, float softening_squared) {
  __shared__ float4 tile[THREADS];
  int own = blockIdx.x * THREADS + threadIdx.x;
  float4 body = bodies[own];
  float3 sum = {0, 0, 0};
  for (int start = 0; start < count; start += THREADS) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
#pragma unroll 128
    for (int i = 0; i < THREADS; i++) {
      float4 source = tile[i];
      float x = source.x - body.x, y = source.y - body.y, z = source.z - body.z;
      float inverse = rsqrtf(fmaf(x, x, fmaf(y, y, fmaf(z, z, softening_squared))));
      float strength = source.w * inverse * (inverse * inverse);
      sum.x += x * strength, sum.y += y * strength, sum.z += z * strength;
    }
    __syncthreads();
  }
  float4 velocity = velocities[own];
  velocity.x += sum.x * time_step, velocity.y += sum.y * time_step, velocity.z += sum.z * time_step;
  body.x += velocity.x * time_step, body.y += velocity.y * time_step, body.z += velocity.z * time_step;
  velocities[own] = velocity;
  moved[own] = body;
}

extern "C" int nbody(const float4 *bodies, float4 *moved, float4 *velocities, int count,
                     float time_step, float softening_squared, cudaStream_t stream) {
  advance<<<count / THREADS, THREADS, 0, stream>>>(bodies, moved, velocities, count, time_step,
                                                   softening_squared);
  return cudaGetLastError();
}
