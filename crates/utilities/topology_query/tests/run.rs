//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--cpu-devices 2");

#[test]
fn checks_each_link_in_each_direction() {
    for devices in [1, 3, 5] {
        let run = binary!().passes(&format!("--cpu-devices {devices}"));
        assert_eq!(run.json()["checks"].as_array().unwrap().len(), devices * devices);
    }
}

#[test]
fn says_what_each_link_can_do() {
    let run = binary!().passes("--cpu-devices 3 --cpu-sm 990");
    assert_eq!(run.fact("device 2 to device 0", "peer access"), "yes");
    assert_eq!(run.fact("device 0 to device 2", "performance rank"), "0");
    assert_eq!(run.fact("device 1 to the host", "native atomics"), "yes");
    assert_eq!(run.fact("device 1 to the host", "pageable access"), "no");
}
