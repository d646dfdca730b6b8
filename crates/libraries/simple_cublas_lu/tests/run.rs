//! Runs the sample on the CPU device. Its checks are tested where they are written.

harness::library_tests!("cuBLAS");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("--n 65", "give a whole number");
}
