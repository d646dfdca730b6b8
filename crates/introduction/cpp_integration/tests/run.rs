//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--balls 301 --steps 77");

#[test]
fn is_right_at_the_extremes() {
    for flags in ["--balls 1", "--steps 0", "--speed 0", "--speed 1270 --steps 99"] {
        binary!().passes(flags);
    }
    binary!().passes("--balls 9 --speed 1270 --steps 2^16");
}

#[test]
fn the_library_refuses_what_its_kernel_cannot_do() {
    binary!().refuses("--speed 2000", "keep its speed to 1270 mm");
    binary!().refuses("--speed 2147483647", "would cross the table");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--steps 2^17", "from 0 to 65536");
    binary!().refuses("--balls 2^20 --cpu-memory 1", "needs 40 MiB");
}
