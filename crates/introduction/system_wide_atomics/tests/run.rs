//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--rounds 5");

#[test]
fn both_sides_get_a_turn_with_few_threads_or_many() {
    for flags in ["--rounds 1 --host-threads 1", "--rounds 9 --host-threads 64"] {
        assert!(binary!().passes(flags).measurement("turns") >= 2.0);
    }
}

#[test]
fn refuses_bad_counts() {
    binary!().refuses("--rounds 0", "from 1 to 1000");
    binary!().refuses("--host-threads 65", "from 1 to 64");
}
