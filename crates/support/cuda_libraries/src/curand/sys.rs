//! cuRAND as its header declares it.

use std::ffi::c_void;

use crate::ffi::{UnsignedLongLong, cudaStream_t, enums, functions, newtypes};

newtypes! {
    curandGenerator_t(*mut c_void);
    curandRngType_t(i32);
}

enums! {
    /// An algorithm for pseudorandom numbers.
    pub enum Pseudo = curandRngType_t {
        /// Marsaglia's xorshift with a counter added. It is cuRAND's default.
        Xorwow = CURAND_RNG_PSEUDO_XORWOW = 101,
        /// L'Ecuyer's combined multiple recursive generator.
        Mrg32k3a = CURAND_RNG_PSEUDO_MRG32K3A = 121,
        /// The Mersenne Twister for graphics processors, with a period of 2^11213 - 1.
        Mtgp32 = CURAND_RNG_PSEUDO_MTGP32 = 141,
        /// The original Mersenne Twister.
        Mt19937 = CURAND_RNG_PSEUDO_MT19937 = 142,
        /// Philox 4x32-10, which encrypts a counter.
        Philox = CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    }

    /// A sequence of quasirandom points, which fill a cube more evenly than random ones do.
    pub enum Quasi = curandRngType_t {
        /// Sobol's, with 32 bits in a coordinate.
        Sobol32 = CURAND_RNG_QUASI_SOBOL32 = 201,
        /// The same with its bits scrambled, which hides the lattice and keeps the evenness.
        ScrambledSobol32 = CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 202,
        /// Sobol's, with 64.
        Sobol64 = CURAND_RNG_QUASI_SOBOL64 = 203,
    }
}

functions! {
    library Curand;
    headers "curand.h";
    status curandStatus_t {
        CURAND_STATUS_VERSION_MISMATCH = 100,
        CURAND_STATUS_NOT_INITIALIZED = 101,
        CURAND_STATUS_ALLOCATION_FAILED = 102,
        CURAND_STATUS_TYPE_ERROR = 103,
        CURAND_STATUS_OUT_OF_RANGE = 104,
        CURAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
        CURAND_STATUS_LAUNCH_FAILURE = 201,
        CURAND_STATUS_PREEXISTING_FAILURE = 202,
        CURAND_STATUS_INITIALIZATION_FAILED = 203,
        CURAND_STATUS_ARCH_MISMATCH = 204,
        CURAND_STATUS_INTERNAL_ERROR = 999,
    }

    fn curandCreateGenerator(generator: *mut curandGenerator_t, kind: curandRngType_t);
    fn curandCreateGeneratorHost(generator: *mut curandGenerator_t, kind: curandRngType_t);
    fn curandDestroyGenerator(generator: curandGenerator_t);
    fn curandSetStream(generator: curandGenerator_t, stream: cudaStream_t);
    fn curandSetPseudoRandomGeneratorSeed(generator: curandGenerator_t, seed: UnsignedLongLong);
    fn curandSetQuasiRandomGeneratorDimensions(generator: curandGenerator_t, dimensions: u32);

    fn curandGenerateUniform(generator: curandGenerator_t, output: *mut f32, len: usize);
    fn curandGenerateUniformDouble(generator: curandGenerator_t, output: *mut f64, len: usize);
}

/// No function takes these two enums themselves, so the test of the functions does not cover them.
#[test]
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn each_kind_of_generator_has_the_headers_number() {
    use crate::ffi::header::{Claims, InC};

    let mut claims = Claims::default();
    Pseudo::spelling(&mut claims);
    Quasi::spelling(&mut claims);
    assert_eq!(claims.refuted_by(&["curand.h"]), [""; 0]);
}
