// mersenne_twister_gp11213's call of cuRAND, from C++.
#include <curand.h>

static curandGenerator_t generator;

extern "C" int prepare(unsigned long long seed, cudaStream_t stream) {
  if (int error = curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32)) return error;
  if (int error = curandSetPseudoRandomGeneratorSeed(generator, seed)) return error;
  return curandSetStream(generator, stream);
}

extern "C" int generate(float *numbers, size_t count) { return curandGenerateUniform(generator, numbers, count); }

extern "C" int release() { return curandDestroyGenerator(generator); }
