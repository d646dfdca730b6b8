//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001 --steps 3 --rounds 2");

#[test]
fn is_right_at_awkward_sizes() {
    for (n, steps, rounds) in [(1, 1, 1), (255, 2, 1), (257, 1, 2), (100_003, 3, 2), (2, 1000, 1)] {
        binary!().passes(&format!("--n {n} --steps {steps} --rounds {rounds}"));
    }
}

#[test]
fn queued_frees_make_room_for_later_steps() {
    binary!().passes("--cpu-memory 1 --n 80000 --steps 8 --rounds 1");
}

#[test]
fn refuses_bad_sizes() {
    for flag in ["--n", "--steps", "--rounds"] {
        for size in ["0", "-7", "2^63"] {
            binary!().refuses(&format!("{flag} {size}"), "give a whole number");
        }
    }
    binary!().refuses("--n 2^32", "MiB is free");
}
