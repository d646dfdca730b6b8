//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 8301 --width 259 --height 35");

#[test]
fn the_prefix_sum_is_right_at_awkward_sizes() {
    // The last has more rows than a block has threads, so their totals take two rounds.
    for n in [1, 31, 33, 256, 257, 4096, 4097, 1_060_001] {
        binary!().passes(&format!("--n {n} --width 1 --height 1"));
    }
}

#[test]
fn the_integral_image_is_right_in_awkward_shapes() {
    for (width, height) in [(1, 100), (1000, 1), (32, 32), (31, 33), (513, 65)] {
        binary!().passes(&format!("--n 1 --width {width} --height {height}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    for flag in ["--n", "--width", "--height"] {
        for size in ["0", "-7", "2^64"] {
            binary!().refuses(&format!("{flag} {size}"), "give a whole number");
        }
    }
    binary!().refuses("--n 2^63", "MiB is free");
    binary!().refuses("--width 2^30 --height 2^30", "MiB is free");
}
