//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 5000");

#[test]
fn checks_every_workload_on_several_devices() {
    let run = binary!().passes("--cpu-devices 3 --workloads 7 --n 257 --check");
    assert_eq!(run.measurement("devices"), 3.0);
    assert_eq!(run.json()["checks"].as_array().unwrap().len(), 7);
}

#[test]
fn refuses_bad_sizes() {
    for flags in ["--n 0", "--n -1", "--n 99999999999999999999", "--workloads 0"] {
        binary!().refuses(flags, "give a whole number");
    }
    binary!().refuses("--cpu-memory 1", "MiB is free");
}
