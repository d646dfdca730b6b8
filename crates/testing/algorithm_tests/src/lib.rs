//! The GPU code of the tests, which are in `tests/algorithms`.

/// That of `algorithm_tests_kernels`.
pub static CODE: &simt_host::GpuCode = simt_host::embed!("algorithm_tests");
