//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--vectors 11 --elements 301");

#[test]
fn is_right_at_awkward_sizes() {
    for (vectors, elements) in [(1, 1), (257, 1), (9, 31), (7, 33), (300, 257), (2, 100_003)] {
        binary!().passes(&format!("--vectors {vectors} --elements {elements}"));
    }
}

#[test]
fn the_widest_tolerance_still_notices_corruption() {
    binary!().notices_corruption("--vectors 1 --elements 2^22");
}

#[test]
fn refuses_bad_sizes() {
    for size in ["0", "-7", "2^63"] {
        binary!().refuses(&format!("--vectors {size}"), "give a whole number");
        binary!().refuses(&format!("--elements {size}"), "give a whole number");
    }
    binary!().refuses("--vectors 2^30 --elements 2^22", "MiB is free");
}

#[test]
fn the_advice_names_the_flag_that_is_too_large() {
    binary!().refuses(
        "--vectors 2 --elements 2^20 --cpu-memory 1",
        "fix: give --elements less than 63488",
    );
}
