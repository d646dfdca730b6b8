//! Runs the sample on the CPU device. `problem.rs` tests its kernel and its checks.

harness::library_tests!("cuFFT");

#[test]
fn refuses_what_cufft_cannot_spread() {
    harness::binary!().refuses("--n 31", "from 32 to");
    harness::binary!().refuses("--gpus 1", "give 2, 4 or 8");
}
