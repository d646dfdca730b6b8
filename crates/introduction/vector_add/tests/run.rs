//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn is_right_around_the_size_of_a_block() {
    for n in [1, 255, 256, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 12 MiB");
}
