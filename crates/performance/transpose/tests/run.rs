//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("-dimX=131 -dimY=70");

#[test]
fn is_right_for_any_shape() {
    for (x, y) in [(1, 1), (1, 200), (200, 1), (63, 65), (64, 128), (33, 31)] {
        binary!().passes(&format!("-dimX={x} -dimY={y}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("-dimX=0", "give a whole number");
    binary!().refuses("-dimX=2^20 -dimY=2^20", "MiB is free");
}
