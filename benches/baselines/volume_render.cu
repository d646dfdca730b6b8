// Ray marching by the algorithm of NVIDIA's volumeRender: a thread for each pixel takes every step, with a
// 3D fetch, a fetch from the transfer function and an early exit. It has our rays and our premultiplied
// transfer function, which saves it three multiplications in each step.

struct Scene {
  float eye[3], corner[3], across[3], down[3], extent[3];
  float step, opacity, brightness, transfer_offset, transfer_scale;
};

__global__ void march(cudaTextureObject_t volume, cudaTextureObject_t transfer, Scene scene, int side,
                      uchar4 *__restrict__ pixels) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= side || row >= side) return;

  float direction[3], first[3], step[3], near = 0, far = INFINITY;
  for (int i = 0; i < 3; i++) direction[i] = scene.corner[i] + row * scene.down[i] + column * scene.across[i];
  float inverse_length = rsqrtf(direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2]);
  for (int i = 0; i < 3; i++) {
    direction[i] *= inverse_length;
    float inverse = 1 / direction[i];
    float low = (-scene.extent[i] - scene.eye[i]) * inverse, high = (scene.extent[i] - scene.eye[i]) * inverse;
    near = fmaxf(near, fminf(low, high));
    far = fminf(far, fmaxf(low, high));
  }
  for (int i = 0; i < 3; i++) {
    float scale = 0.5f / scene.extent[i];
    first[i] = (scene.eye[i] + (near + 0.5f * scene.step) * direction[i]) * scale + 0.5f;
    step[i] = direction[i] * scale * scene.step;
  }

  float samples = roundf((far - near) / scene.step);
  float4 light = {0, 0, 0, 0};
#pragma unroll 4
  for (float i = 0; i < samples; i++) {
    float level = tex3D<float>(volume, first[0] + i * step[0], first[1] + i * step[1], first[2] + i * step[2]);
    float4 colour = tex1D<float4>(transfer, (level - scene.transfer_offset) * scene.transfer_scale);
    float share = scene.opacity - light.w * scene.opacity;
    light = {light.x + share * colour.x, light.y + share * colour.y, light.z + share * colour.z, light.w + share * colour.w};
    if (light.w > 0.95f) break;
  }
  auto byte = [](float channel) { return (unsigned char)(__saturatef(channel) * 255 + 0.5f); };
  auto seen = [&](float own, float behind) { return byte(own * scene.brightness + behind * (1 - light.w)); };
  pixels[row * side + column] = {seen(light.x, 0.02f), seen(light.y, 0.025f), seen(light.z, 0.06f), byte(light.w)};
}

static cudaArray_t arrays[2];
static cudaTextureObject_t textures[2];

template <class T>
static void upload(int which, const T *texels, cudaExtent size, cudaTextureReadMode mode) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  cudaMalloc3DArray(&arrays[which], &format, size);
  cudaMemcpy3DParms copy = {};
  copy.extent = {size.width, max(size.height, size_t(1)), max(size.depth, size_t(1))};
  copy.srcPtr = {(void *)texels, size.width * sizeof(T), size.width, copy.extent.height};
  copy.dstArray = arrays[which];
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);

  cudaResourceDesc resource = {cudaResourceTypeArray};
  resource.res.array.array = arrays[which];
  cudaTextureDesc sampling = {{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}, cudaFilterModeLinear, mode};
  sampling.normalizedCoords = 1;
  cudaCreateTextureObject(&textures[which], &resource, &sampling, nullptr);
}

extern "C" int volume_open(const unsigned char *voxels, size_t side, const float4 *transfer, size_t texels) {
  upload(0, voxels, {side, side, side}, cudaReadModeNormalizedFloat);
  upload(1, transfer, {texels, 0, 0}, cudaReadModeElementType);
  cudaDeviceSynchronize();
  return cudaGetLastError();
}

extern "C" int volume_render(const Scene *scene, int side, int columns, int rows, uchar4 *pixels, cudaStream_t stream) {
  dim3 grid((side + columns - 1) / columns, (side + rows - 1) / rows), block(columns, rows);
  march<<<grid, block, 0, stream>>>(textures[0], textures[1], *scene, side, pixels);
  return cudaGetLastError();
}

extern "C" int volume_close() {
  for (int which = 0; which < 2; which++) {
    cudaDestroyTextureObject(textures[which]);
    cudaFreeArray(arrays[which]);
  }
  return cudaGetLastError();
}
