//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--num-items 1000");

#[test]
fn sorts_sizes_around_a_small_part() {
    for len in [1, 2, 3, 64, 65, 131] {
        assert_eq!(
            binary!().passes(&format!("-num_items={len}")).measurement("keys"),
            f64::from(len)
        );
    }
}

#[test]
fn keys_in_order_or_all_equal_are_halved() {
    for pattern in ["sorted", "reversed", "all-equal"] {
        // Seven halvings leave 78 keys, whose halves are small.
        let run = binary!().passes(&format!("--num-items 10001 --pattern {pattern}"));
        assert_eq!(run.measurement("parts launched"), 254.0, "{pattern}");
    }
}

#[test]
fn the_queue_has_room_for_the_whole_tree() {
    let run = binary!().passes("--num-items 200001 --pattern random --levels 24");
    assert!(
        (2049.0..=run.measurement("places in the queue"))
            .contains(&run.measurement("parts launched"))
    );
}

#[test]
fn a_part_that_is_too_deep_is_finished_in_place() {
    let run = binary!().passes("--num-items 100001 --pattern reversed --levels 2");
    assert_eq!(["parts launched", "parts too deep"].map(|name| run.measurement(name)), [2.0, 4.0]);
}

#[test]
fn a_part_that_is_refused_a_launch_is_finished_in_place() {
    for pattern in ["random", "sorted", "reversed", "all-equal"] {
        let run = binary!().passes(&format!("--pending-launches 2 --pattern {pattern}"));
        assert!(run.measurement("parts refused a launch") > 0.0, "{pattern}");
    }
}

#[test]
fn v_shows_the_keys() {
    let output = binary!().command("--num_items=3 -v").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        text.lines()
            .skip_while(|line| !line.starts_with("before"))
            .take_while(|line| !line.is_empty())
            .count(),
        4
    );
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--num_items 0", "from 1 to 1048576");
    binary!().refuses("--levels 25", "from 1 to 24");
    binary!().refuses("--pending-launches 0", "from 1 to");
    binary!().refuses("--pattern shuffled", "all-equal");
}
