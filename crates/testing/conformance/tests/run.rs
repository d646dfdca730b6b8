//! Runs the suite on the CPU device.

#[test]
fn the_cpu_device_conforms_as_every_card() {
    for sm in [75, 86, 90, 120] {
        harness::binary!().passes(&format!("--cpu-sm {sm}"));
    }
}

#[test]
fn a_second_device_changes_nothing() {
    harness::binary!().passes("--cpu-devices 2");
}

#[test]
fn no_primitive_raises_a_false_alarm() {
    harness::binary!().passes("--check");
}

#[test]
fn passes_without_the_cases_that_a_sanitizer_would_report() {
    harness::binary!().passes("--no-errors");
}
