//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn the_grid_grows_with_the_vector_until_the_device_is_full() {
    for (n, blocks) in [(1, 1.0), (257, 2.0), (20_011, 16.0)] {
        assert_eq!(binary!().passes(&format!("--n {n} --cpu-sm 75")).measurement("blocks"), blocks);
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
