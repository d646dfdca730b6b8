//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!();

#[test]
fn scales_past_both_default_limits() {
    for lines in [1, 65, 100_000] {
        assert_eq!(
            binary!().passes(&format!("--lines {lines}")).measurement("curves"),
            f64::from(lines)
        );
    }
}

#[test]
fn a_failed_launch_or_allocation_is_reported() {
    binary!().refuses("--lines 3000 --default-limits", "could not launch its child (error 69)");
    binary!().refuses("--lines 100000 --cpu-memory 16", "making room for --lines 100000");
}

#[test]
fn draws_every_curve_with_its_own_number_of_vertices() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("sixteen curves.svg");
    assert!(binary!().command("--lines 16 --output").arg(&path).output().unwrap().status.success());
    let svg = std::fs::read_to_string(path).unwrap();
    let counts: Vec<_> = svg
        .split("points=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().split(' ').count())
        .collect();
    let straight = counts[5];
    let no_length = counts[10];
    let closed = counts[15];
    assert_eq!((counts.len(), straight, no_length, closed), (16, 4, 4, 32));
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--lines 0", "--lines -3", "--lines 2^40"] {
        binary!().refuses(flags, "from 1 to 100000");
    }
    binary!().refuses("--output no/such/folder/a.svg", "cannot write no/such/folder/a.svg");
}

#[test]
fn refuses_the_name_of_another_format() {
    binary!().refuses("--output b.png", "ends in .svg");
}
