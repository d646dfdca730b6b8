//! Runs the sample on several CPU devices. The standard tests have one, on which it is waived.

use harness::binary;

#[test]
fn one_device_is_waived_unless_it_plays_both_parts() {
    binary!().is_waived("", "needs two devices");
    assert_eq!(
        binary!().passes("--one-device --check --n 1001").fact("the pool", "access at first"),
        "true"
    );
}

#[test]
fn the_reader_has_access_only_once_it_is_granted() {
    let run = binary!().passes("--cpu-devices 2");
    assert_eq!(run.fact("the pool", "access at first"), "false");
    assert_eq!(run.fact("the pool", "access once granted"), "true");
}

#[test]
fn no_size_or_card_raises_an_alarm_under_check() {
    for (n, sm) in [(1, 75), (255, 86), (256, 90), (1001, 120)] {
        binary!().passes(&format!("--cpu-devices 3 --check --cpu-sm {sm} --n {n}"));
    }
}

#[test]
fn a_corrupt_element_fails_and_a_closed_pipe_does_not() {
    binary!().notices_corruption("--cpu-devices 2 --n 1001");
    binary!().survives_a_closed_pipe("--cpu-devices 2 --n 1001");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--cpu-devices 2 --n 2^20 --cpu-memory 1", "needs 8 MiB");
}
