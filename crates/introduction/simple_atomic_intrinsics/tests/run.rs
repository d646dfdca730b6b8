//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn any_number_of_threads_works() {
    for n in [2, 32, 33, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn a_lone_thread_needs_no_atomic() {
    assert_eq!(binary!().passes("--n 1").measurement("the count that they reach"), 1.0);
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
