//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 301");

#[test]
fn the_last_warp_may_have_any_number_of_lanes() {
    for n in [1, 31, 32, 33, 95, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
