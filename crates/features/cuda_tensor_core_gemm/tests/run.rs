//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--m 17 --n 9 --k 40");

#[test]
fn is_right_across_tiles_and_round_the_ring() {
    binary!().passes("--m 257 --n 3 --k 330");
    binary!().passes("--m 1 --n 257 --k 1 --cpu-sm 86");
}

#[test]
fn an_sm_75_card_skips_the_tuned_kernel() {
    let run = binary!().passes("--cpu-sm 75 --k 1");
    assert_eq!(run.json()["kernels"][1]["reason"], "needs sm_80, and this device is sm_75");
    binary!().refuses("--k 0", "from 1 to 8192");
}
