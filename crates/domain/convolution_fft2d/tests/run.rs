//! Runs the sample on the CPU device. `src/tests.rs` tests its kernels and its check.

harness::library_tests!("cuFFT");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("--filter-width 0", "give a whole number");
    harness::binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}
