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
    harness::binary!().passes("--no-errors --no-conditions");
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

/// The stand-in for the driver runs no kernel, so the suite fails. What counts is who got the GPU.
#[test]
#[cfg(target_os = "linux")]
fn in_exclusive_process_mode_each_of_its_processes_gets_the_gpu() {
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/../../support/harness/tests/mock/libcuda.rs");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Awarnings", mock, "-o"]);
    assert!(rustc.arg(folder.path().join("libcuda.so.1")).status().unwrap().success());

    let turns = folder.path().join("turns");
    let mut suite = Command::new(env!("CARGO_BIN_EXE_conformance"));
    suite.args(["--device", "0"]).envs([("MOCK", ""), ("MOCK_SM", "80")]).env("MOCK_TURNS", &turns);
    suite.env("LD_LIBRARY_PATH", folder.path()).output().unwrap();
    // One for each of the six endings, and the suite itself.
    assert_eq!(std::fs::read_to_string(turns).unwrap(), "opened\n".repeat(7));
}
