//! Runs the sample on several CPU devices. The standard tests have one, on which it is waived.

use harness::binary;

#[test]
fn is_waived_with_one_device() {
    binary!().is_waived("", "needs two devices");
}

#[test]
fn passes_with_two_devices_or_more() {
    assert!(binary!().passes("--cpu-devices 2").measurement("copy with access") > 0.0);
    binary!().passes("--cpu-devices 3 --n 1");
}

#[test]
fn raises_no_alarm_under_check_on_any_card() {
    for sm in [75, 86, 90, 120] {
        binary!().passes(&format!("--cpu-devices 2 --check --cpu-sm {sm} --n 1001"));
    }
}

#[test]
fn one_corrupt_element_fails_each_check() {
    binary!().notices_corruption("--cpu-devices 2 --n 1001");
}

#[test]
fn misuse_exits_with_1() {
    binary!().refuses("--no-such-flag", "--no-such-flag");
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--cpu-devices 2 --n 2^20 --cpu-memory 1", "needs 8 MiB");
}

#[test]
fn a_closed_pipe_is_no_error() {
    binary!().survives_a_closed_pipe("--cpu-devices 2 --n 1001");
}
