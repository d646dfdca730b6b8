//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--m 17 --n 9 --k 40"; from = 80);

#[test]
fn is_right_across_tiles_and_round_the_ring() {
    binary!().passes("--m 257 --n 3 --k 170");
    binary!().passes("--m 1 --n 257 --k 1 --cpu-sm 86");
}

#[test]
fn runs_only_the_kernel_that_is_asked_for() {
    gemm_trial::testing::runs_only_the_kernel_asked_for(&binary!());
    binary!().is_waived("--cpu-sm 75", "needs sm_80");
}
