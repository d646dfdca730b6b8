//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--bytes 10007");

#[test]
fn is_right_at_awkward_sizes() {
    for bytes in [1, 31, 33, 257, 8193, 100_003] {
        binary!().passes(&format!("--bytes {bytes}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    for flags in ["--bytes 0", "--bytes -7", "--bytes 2^64"] {
        binary!().refuses(flags, "give a whole number");
    }
    binary!().refuses("--bytes 2^63", "MiB is free");
}
