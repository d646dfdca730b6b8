// Option prices by the algorithms of NVIDIA's BlackScholes and binomialOptions.

// Formula 26.2.17 of Abramowitz and Stegun.
__device__ float normal_cdf(float x) {
  float t = __fdividef(1, 1 + 0.2316419f * fabsf(x));
  float series = t * (0.31938153f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
  float tail = 0.39894228f * __expf(-0.5f * x * x) * series;
  return x > 0 ? 1 - tail : tail;
}

__device__ void price(float spot, float strike, float years, float rate, float volatility, float &call, float &put) {
  float deviation = __fdividef(volatility, rsqrtf(years));
  float d1 = __fdividef(__logf(__fdividef(spot, strike)) + rate * years, deviation) + 0.5f * deviation;
  float below_d1 = normal_cdf(d1), below_d2 = normal_cdf(d1 - deviation);
  float discounted = strike * __expf(-rate * years);
  call = spot * below_d1 - discounted * below_d2;
  put = discounted * (1 - below_d2) - spot * (1 - below_d1);
}

__global__ void __launch_bounds__(128)
price_pairs(const float2 *__restrict__ spot, const float2 *__restrict__ strike, const float2 *__restrict__ years,
            float rate, float volatility, float2 *__restrict__ calls, float2 *__restrict__ puts, int pairs) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pairs) return;
  float2 s = spot[i], k = strike[i], t = years[i], call, put;
  price(s.x, k.x, t.x, rate, volatility, call.x, put.x);
  price(s.y, k.y, t.y, rate, volatility, call.y, put.y);
  calls[i] = call;
  puts[i] = put;
}

// `n` is even.
extern "C" int black_scholes(const float2 *spot, const float2 *strike, const float2 *years, float rate,
                             float volatility, float2 *calls, float2 *puts, int n, cudaStream_t stream) {
  price_pairs<<<(n / 2 + 127) / 128, 128, 0, stream>>>(spot, strike, years, rate, volatility, calls, puts, n / 2);
  return cudaGetLastError();
}

constexpr int STEPS = 2048, THREADS = 128, OWN = STEPS / THREADS;

// The weights include one step's discount.
struct Call { float spot, strike, jump, up, down; };

__device__ float payoff(Call call, int node) {
  return fmaxf(call.spot * __expf(call.jump * (2 * node - STEPS)) - call.strike, 0);
}

// A block for each option. A thread keeps its nodes in registers, and gets the next thread's first.
__global__ void __launch_bounds__(THREADS) induct(const Call *__restrict__ calls, float *prices) {
  __shared__ float firsts[THREADS + 1];
  Call call = calls[blockIdx.x];
  int t = threadIdx.x;
  float values[OWN + 1];
#pragma unroll
  for (int k = 0; k < OWN; k++) values[k] = payoff(call, t * OWN + k);
  if (t == 0) firsts[THREADS] = payoff(call, STEPS);

#pragma unroll 16
  for (int nodes = STEPS; nodes > 0; nodes--) {
    firsts[t] = values[0];
    __syncthreads();
    values[OWN] = firsts[t + 1];
    __syncthreads();
    if (t * OWN < nodes) {
#pragma unroll
      for (int k = 0; k < OWN; k++) values[k] = call.up * values[k + 1] + call.down * values[k];
    }
  }
  if (t == 0) prices[blockIdx.x] = values[0];
}

extern "C" int binomial(const Call *calls, float *prices, int n, cudaStream_t stream) {
  induct<<<n, THREADS, 0, stream>>>(calls, prices);
  return cudaGetLastError();
}
