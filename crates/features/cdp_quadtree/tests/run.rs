//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--points 300");

#[test]
fn a_node_splits_only_above_sixteen_points() {
    for (points, leaves) in [(1, 1.0), (16, 1.0), (17, 4.0)] {
        let run = binary!().passes(&format!("--points {points} --pattern uniform"));
        assert_eq!(run.measurement("leaves"), leaves);
    }
}

#[test]
fn the_tree_is_as_deep_as_the_points_are_dense() {
    let levels = |pattern: &str| {
        let flags = format!("--points 2001 --levels 24 --pattern {pattern}");
        binary!().passes(&flags).measurement("levels")
    };
    let [uniform, clustered, coincident] = ["uniform", "clustered", "coincident"].map(levels);
    assert!(uniform < clustered && clustered < coincident);
    assert_eq!(coincident, 24.0);
}

#[test]
fn the_last_level_may_be_in_either_buffer() {
    for levels in [1, 2, 3] {
        let run = binary!().passes(&format!("--levels {levels}"));
        assert_eq!(run.measurement("levels"), f64::from(levels));
    }
}

#[test]
fn a_refused_launch_is_reported() {
    binary!().refuses("--pending-launches 2", "raise --pending-launches");
}

#[test]
fn draws_every_leaf_and_point() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("four leaves.svg");
    let mut command = binary!().command("--points 17 --pattern uniform --output");
    assert!(command.arg(&path).output().unwrap().status.success());
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!(["<path ", "<circle "].map(|tag| svg.matches(tag).count()), [4, 17]);
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--points 0", "from 1 to 262144");
    binary!().refuses("--levels 25", "from 1 to 24");
    binary!()
        .refuses("--points 1 --output no/such/folder/a.svg", "cannot write no/such/folder/a.svg");
}

#[test]
fn refuses_the_name_of_another_format() {
    binary!().refuses("--output b.png", "ends in .svg");
}
