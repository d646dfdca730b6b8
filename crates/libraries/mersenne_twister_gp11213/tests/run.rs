//! Runs the sample on the CPU device. `statistics.rs` tests its checks.

harness::library_tests!("cuRAND");

#[test]
fn takes_nvidias_flags_and_refuses_bad_counts() {
    harness::binary!().is_waived("-count=100 -seed=5", "cuRAND");
    harness::binary!().refuses("-count=0", "give a whole number");
}
