//! Runs the sample on the CPU device. Its check is tested in `main.rs`.

harness::library_tests!("cuBLAS");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("--threads 0", "give a whole number");
}
