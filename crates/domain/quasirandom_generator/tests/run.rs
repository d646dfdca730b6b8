//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;

harness::standard_tests!("--points 1024");

#[test]
fn is_right_for_any_number_of_points_and_dimensions() {
    for (points, dimensions) in [(1, 1), (255, 2), (4097, 15), (40, 256)] {
        binary!().passes(&format!("--points {points} --dimensions {dimensions}"));
    }
}

#[test]
fn writes_the_first_points_and_their_deviates() {
    let folder = tempfile::tempdir().unwrap();
    let uniform = folder.path().join("uniform.csv");
    let normal = folder.path().join("normal.csv");
    let files = format!("--output {} --normal-output {}", uniform.display(), normal.display());
    binary!().passes(&format!("--points 4 --dimensions 4 {files}"));

    // GSL's `niederreiter_2` has the same points, in the order of the Gray code.
    assert_eq!(
        fs::read_to_string(uniform).unwrap(),
        "0.0,0.0,0.0,0.0\n0.5,0.5,0.75,0.875\n0.25,0.75,0.5625,0.765625\n0.75,0.25,0.3125,0.140625\n"
    );
    // The quartiles of a normal distribution.
    let deviates = fs::read_to_string(normal).unwrap();
    let last = deviates.lines().last().unwrap();
    assert!(last.starts_with("0.67448") && last.contains(",-0.67448"), "{last}");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--dimensions 257", "from 1 to 256");
    binary!().refuses("--points 2^30", "MiB is free");
}
