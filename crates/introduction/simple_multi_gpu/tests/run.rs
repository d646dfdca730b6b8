//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001 --cpu-devices 2");

#[test]
fn any_size_splits_over_any_number_of_devices() {
    for (n, devices, used) in [(1, 1, 1), (1001, 2, 2), (1001, 3, 3), (5, 4, 4), (2, 5, 2)] {
        let run = binary!().passes(&format!("--check --n {n} --cpu-devices {devices}"));
        assert_eq!(run.measurement("devices used"), f64::from(used));
    }
}

#[test]
fn more_devices_hold_a_larger_job() {
    binary!().refuses("--n 150000 --cpu-memory 1", "needs 2 MiB");
    binary!().passes("--n 150000 --cpu-memory 1 --cpu-devices 2");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
}
