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
    harness::binary!().passes("--no-errors --no-children");
}

#[test]
fn an_old_driver_loses_only_the_cases_that_it_cannot_run() {
    let names = |flags| {
        let run = harness::binary!().passes(flags);
        let checks = run.json()["checks"].as_array().unwrap().iter();
        checks.map(|check| check["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let on_old_driver = names("--cpu-driver 12.2");
    let mut lost = names("");
    lost.retain(|name| !on_old_driver.contains(name));
    assert_eq!(lost, ["conditional nodes, from 27", "conditional nodes, from 8"]);
}
