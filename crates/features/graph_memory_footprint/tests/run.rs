//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!(
    "--n 1001 --allocations 3 --hold 1";
    spared = ["what is allocated is held", "bytes left by the last trim"]
);

#[test]
fn only_allocations_that_are_alive_together_add_up() {
    let run = binary!().passes("--n 250 --allocations 2 --hold 400");
    assert_eq!(run.measurement("addresses in one graph"), 1.0);
    for (case, bytes) in [
        ("one graph", 1000.0),
        ("one stream", 1000.0),
        ("a stream each", 2000.0),
        ("not freed", 2000.0),
        ("not freed, trimmed", 2000.0),
        ("freed", 2000.0),
        ("freed, trimmed", 0.0),
    ] {
        assert_eq!(run.measurement(case), bytes, "{case}");
    }
}

#[test]
fn is_right_at_awkward_sizes() {
    for (n, allocations) in [(1, 1), (33, 32), (32_769, 2)] {
        binary!().passes(&format!("--n {n} --allocations {allocations} --hold 0"));
    }
}

#[test]
fn an_old_driver_waives_it() {
    binary!().is_waived("--cpu-driver 11.2", "CUDA 11.4 or later");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--allocations 0", "from 1 to 32");
    binary!().refuses("--hold 1001", "from 0 to 1000");
    binary!().refuses("--n 2^20 --cpu-memory 8", "needs 16 MiB");
}
