// cdp_bezier_tessellation's four kernels in C++.

struct Point { float x, y; };
struct Curve { Point start, bend, end; };
struct Outcome { unsigned vertices, error; };

__global__ void evaluate(Curve c, Point *vertices, size_t count) {
  float t = float(threadIdx.x) / float(count - 1);
  float a = (1 - t) * (1 - t), b = 2 * t * (1 - t), d = t * t;
  vertices[threadIdx.x] = {a * c.start.x + b * c.bend.x + d * c.end.x,
                           a * c.start.y + b * c.bend.y + d * c.end.y};
}

__global__ void tessellate(const Curve *__restrict__ curves, int n, Point **storage, Outcome *outcomes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Curve c = curves[i];
  auto length = [](float x, float y) { return sqrtf(x * x + y * y); };
  float bulge = length(c.bend.x - (c.start.x + c.end.x) / 2, c.bend.y - (c.start.y + c.end.y) / 2);
  float wanted = 16 * bulge / length(c.end.x - c.start.x, c.end.y - c.start.y);
  unsigned count = fminf(fmaxf(wanted, 4), 32);
  Point *vertices = storage[i] = static_cast<Point *>(malloc(count * sizeof(Point)));
  if (vertices) evaluate<<<1, count>>>(c, vertices, count);
  outcomes[i] = {count, vertices ? unsigned(cudaGetLastError()) : ~0u};
}

__global__ void gather(Point *const *storage, const Outcome *outcomes, int n, Point *gathered) {
  int place = blockIdx.x * blockDim.x + threadIdx.x, curve = place / 32, vertex = place % 32;
  if (curve < n && !outcomes[curve].error && vertex < outcomes[curve].vertices)
    gathered[place] = storage[curve][vertex];
}

__global__ void release(Point **storage, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    free(storage[i]);
    storage[i] = nullptr;
  }
}

extern "C" int bezier(const Curve *curves, Point **storage, Outcome *outcomes, Point *gathered, int n,
                      cudaStream_t stream) {
  tessellate<<<(n + 63) / 64, 64, 0, stream>>>(curves, n, storage, outcomes);
  gather<<<(n * 32 + 255) / 256, 256, 0, stream>>>(storage, outcomes, n, gathered);
  release<<<(n + 63) / 64, 64, 0, stream>>>(storage, n);
  return cudaGetLastError();
}
