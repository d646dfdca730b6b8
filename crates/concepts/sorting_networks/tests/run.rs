//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--arrays 1 --length 1100 --keys random");

#[test]
fn sorts_every_kind_of_keys_at_awkward_lengths() {
    for (arrays, length) in [(3, 1), (700, 2), (5, 3), (37, 33), (2, 1023), (1, 1024), (2, 1025)] {
        binary!().passes(&format!("--arrays {arrays} --length {length}"));
    }
    binary!().passes("--arrays 1 --length 9001 --keys random");
}

#[test]
fn arrays_that_share_a_tile_raise_no_alarm() {
    binary!().passes("--check --arrays 19 --length 37 --keys extreme");
}

#[test]
fn a_corrupt_value_shows_even_among_equal_keys() {
    binary!().notices_corruption("--arrays 2 --length 50");
}

#[test]
fn only_stages_that_cross_tiles_get_their_own_launch() {
    for (length, bitonic, odd_even) in [(1024, 1.0, 1.0), (4096, 6.0, 24.0)] {
        let run = binary!().passes(&format!("--arrays 1 --length {length} --keys falling"));
        assert_eq!(run.measurement("bitonic launches"), bitonic);
        assert_eq!(run.measurement("odd-even launches"), odd_even);
    }
}

#[test]
fn refuses_bad_sizes() {
    for size in ["0", "-7", "2^63"] {
        binary!().refuses(&format!("--arrays {size}"), "give a whole number");
        binary!().refuses(&format!("--length {size}"), "give a whole number");
    }
    binary!().refuses("--arrays 2^20 --length 2^20", "at most 2^30 pairs");
    binary!().refuses("--arrays 2^10 --length 2^20", "MiB is free");
}
