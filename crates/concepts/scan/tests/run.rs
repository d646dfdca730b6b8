//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 50021");

#[test]
fn is_right_around_the_edges_of_rows_and_tiles() {
    for edge in [
        2,
        128,
        kernels::SMALL_TILE,
        kernels::TILE,
        8 * kernels::SMALL_TILE,
        33 * kernels::SMALL_TILE,
    ] {
        (edge - 1..=edge + 1).for_each(|n| _ = binary!().passes(&format!("--n {n}")));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^60", "MiB is free");
}
