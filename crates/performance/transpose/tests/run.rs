//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("-dimX=131 -dimY=70");

#[test]
fn is_right_for_any_shape() {
    for (x, y) in [(1, 1), (1, 200), (200, 1), (63, 65), (64, 128), (33, 31)] {
        binary!().passes(&format!("-dimX={x} -dimY={y}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("-dimX=0", "give a whole number");
    binary!().refuses("-dimX=2^20 -dimY=2^20", "MiB is free");
}

#[test]
fn the_profile_shows_what_each_step_mends() {
    let run = harness::binary!().passes("--profile");
    let lines = run.json()["profile"].as_array().unwrap();
    let for_each_request = |kernel: &str, access: &str, count: &str| {
        let (memory, operation) = access.split_once(' ').unwrap();
        let mut own = lines.iter().filter(|line| line["kernel"] == kernel);
        let line =
            own.find(|line| line["memory"] == memory && line["operation"] == operation).unwrap();
        line[count].as_f64().unwrap() / line["requests"].as_f64().unwrap()
    };
    assert_eq!(for_each_request("direct", "global store", "sectors"), 32.0);
    assert_eq!(for_each_request("tiled", "global store", "sectors"), 4.0);
    assert_eq!(for_each_request("tiled", "shared load", "bank_conflicts"), 31.0);
    assert_eq!(for_each_request("padded", "shared load", "bank_conflicts"), 0.0);
    let fixes: Vec<_> = lines.iter().map(|line| line["fix"].is_string()).collect();
    assert!(fixes[..2] == [true; 2] && !fixes[2..].contains(&true), "{lines:#?}");
}
