//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 11");

#[test]
fn blocks_do_not_race_with_each_other() {
    assert_eq!(binary!().passes("--n 259 --check").measurement("blocks"), 2.0);
}

#[test]
fn a_tiny_system_takes_as_many_iterations_as_it_has_unknowns() {
    for n in [1, 2, 3] {
        let run = binary!().passes(&format!("--n {n} --iterations {n}"));
        assert_eq!(run.measurement("iterations"), f64::from(n));
    }
}

#[test]
fn gives_up_after_the_last_iteration() {
    binary!().refuses("--n 600 --iterations 3", "give a larger --iterations");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
