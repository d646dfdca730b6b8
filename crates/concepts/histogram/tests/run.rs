//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 5003");

#[test]
fn is_right_around_the_edge_of_a_tile() {
    for flags in ["--n 1", "--n 2047", "--n 2048", "--n 2049", "--n 1000 -sizemult=7"] {
        binary!().passes(flags);
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--sizemult -1", "give a whole number");
    binary!().refuses("--n 2^31 --sizemult 2^31", "could overflow a bin");
}
