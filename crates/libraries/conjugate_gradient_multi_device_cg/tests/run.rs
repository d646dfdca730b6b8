//! Runs the sample on several CPU devices. The standard tests have one, on which it is waived.

use harness::binary;

#[test]
fn is_waived_with_one_device() {
    binary!().is_waived("", "needs two devices");
}

#[test]
fn the_number_of_grids_does_not_change_the_iterations() {
    let iterations =
        |flags| binary!().passes(&format!("--n 600 {flags}")).measurement("iterations");
    let alone = iterations("--grids 1");
    assert_eq!(iterations("--cpu-devices 2"), alone);
    assert_eq!(iterations("--cpu-devices 2 --grids 3"), alone);
}

#[test]
fn a_grid_may_have_no_rows() {
    assert_eq!(binary!().passes("--cpu-devices 3 --n 2").measurement("iterations"), 2.0);
}

#[test]
fn raises_no_alarm_under_check_on_any_card() {
    for sm in [75, 86, 90, 120] {
        binary!().passes(&format!("--cpu-devices 2 --check --cpu-sm {sm} --n 4"));
    }
}

#[test]
fn one_corrupt_element_fails_each_check() {
    // Each grid would flip the same bit, so two would put it right again.
    binary!().notices_corruption("--grids 1 --n 11");
}

#[test]
fn misuse_exits_with_1() {
    binary!().refuses("--no-such-flag", "--no-such-flag");
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--cpu-devices 2 --n 2^20 --cpu-memory 1", "MiB is free");
    binary!().refuses("--cpu-devices 2 --iterations 3", "give a larger --iterations");
}

#[test]
fn a_closed_pipe_is_no_error() {
    binary!().survives_a_closed_pipe("--cpu-devices 2 --n 3");
}
