//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--width 250 --height 75");

#[test]
fn is_right_for_any_shape() {
    for (width, height) in [(1, 1), (1, 100), (300, 1), (7, 9), (240, 32), (241, 33), (483, 81)] {
        binary!().passes(&format!("--width {width} --height {height}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--width 0", "give a whole number");
    binary!().refuses("--width 2^20 --height 2^20", "MiB is free");
}
