//! Runs the sample on the CPU device. `matrix_trial` tests its check.

harness::library_tests!("cuBLAS");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("-m8 -n8 -k8 -N0", "give a whole number");
}
