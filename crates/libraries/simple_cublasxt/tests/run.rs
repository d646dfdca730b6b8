//! Runs the sample on the CPU device. `matrix_trial` tests its check.

harness::library_tests!("cuBLAS");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("--tile 0", "give a whole number");
}
