//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 301 --link");

#[test]
fn is_right_for_one_pair() {
    binary!().passes("--n 1");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 12 MiB");
}
