//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--launches 2");

#[test]
fn one_launch_is_enough() {
    binary!().passes("--launches 1 --cpu-sm 70 --cpu-driver 12.1");
    binary!().refuses("--launches 0", "from 1 to");
}

#[test]
fn an_older_card_or_driver_is_waived() {
    binary!().is_waived("--cpu-sm 61", "sm_70");
    binary!().is_waived("--cpu-driver 12.0", "CUDA 12.1");
}
