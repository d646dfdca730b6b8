//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001 --trips 2");

#[test]
fn every_kind_is_right_at_awkward_sizes() {
    for n in [1, 15, 257, 100_003] {
        let run = binary!().passes(&format!("--n {n} --trips 1"));
        assert_eq!(run.json()["checks"].as_array().unwrap().len(), 5);
    }
}

#[test]
fn notices_corruption_of_a_single_sum() {
    binary!().notices_corruption("--n 1 --trips 1");
}

#[test]
fn takes_upstreams_flags() {
    let run = binary!().passes("--n 1024 -reportAsBandwidth -verbose");
    assert_eq!(run.json()["measurements"][0]["unit"], "GB/s");
    let stages = ["host write", "device", "host read"];
    let time: f64 = stages.iter().map(|stage| run.measurement(&format!("managed, {stage}"))).sum();
    let bytes = run.measurement("managed, 12 KiB") * time * 1e6;
    assert!((bytes - 12_288.0).abs() < 1.0, "{bytes}");
}

#[test]
fn refuses_bad_sizes() {
    for size in ["0", "-7", "2^63"] {
        binary!().refuses(&format!("--n {size}"), "give a whole number");
        binary!().refuses(&format!("--trips {size}"), "give a whole number");
    }
    binary!().refuses("--n 2^32", "MiB is free");
    binary!().refuses("--cpu-memory 1", "MiB is free");
}

#[test]
fn all_eight_kinds_are_right_and_their_stages_add_up() {
    let flags = "--all --check --n 1024 -kernel-iterations=1 -print-launch-transfer-results -print-std-deviation";
    let run = binary!().passes(flags);
    assert_eq!(run.json()["checks"].as_array().unwrap().len(), 8);
    let stages = ["host write", "to device", "launch", "to host", "host read"];
    let time = |stage| run.measurement(&format!("page-locked, copied, {stage}, 12 KiB"));
    let total: f64 = stages.map(time).iter().sum();
    assert!((total - run.measurement("page-locked, copied, 12 KiB")).abs() < 1e-9);
    assert_eq!(time("deviation"), 0.0, "there is only one trip");
    binary!().notices_corruption("--all --n 1001 --trips 1");
}
