//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 21 --height 13");

/// A grey picture in `folder`, as a flag.
fn input(folder: &TempDir, [width, height]: [usize; 2], levels: &str) -> String {
    let path = folder.path().join("in.pgm");
    fs::write(&path, format!("P2 {width} {height} 255 {levels}\n")).unwrap();
    format!("-file={}", path.display())
}

#[test]
fn is_right_for_any_shape() {
    for (width, height) in [(1, 1), (2, 1), (1, 40), (33, 2)] {
        binary!().passes(&format!("--width {width} --height {height}"));
    }
}

#[test]
fn a_chain_of_equal_pixels_merges_in_one_round() {
    let folder = TempDir::new().unwrap();
    let run = binary!().passes(&input(&folder, [1100, 1], &"9 ".repeat(1100)));
    assert_eq!(run.measurement("levels"), 1.0);
}

#[test]
fn writes_a_users_segments() {
    let folder = TempDir::new().unwrap();
    let input = input(&folder, [8, 1], "0 2 20 22 200 202 220 222");
    let [labels, drawing] = ["out.csv", "out.ppm"].map(|name| folder.path().join(name));
    let outputs = format!("--labels {} --output {}", labels.display(), drawing.display());

    binary!().passes(&format!("{input} {outputs}"));
    assert_eq!(fs::read_to_string(&labels).unwrap(), "0,0,1,1,2,2,3,3\n");
    binary!().passes(&format!("{input} {outputs} --level 1"));
    assert!(fs::read(&drawing).unwrap().ends_with(&[[11; 12], [211; 12]].concat()));
    binary!().passes(&format!("{input} {outputs} --level 1 --outlines"));
    assert!(fs::read(&drawing).unwrap().ends_with(&[&[11; 9][..], &[0; 3], &[211; 12]].concat()));
    binary!().refuses(&format!("{input} {outputs} --level 3"), "--level less than 3");
}

#[test]
fn draws_every_level_but_never_over_its_input() {
    let folder = TempDir::new().unwrap();
    let levels = folder.path().join("levels");
    let all_levels = format!("--all-levels {}", levels.display());
    let run = binary!().passes(&format!("--width 9 --height 7 {all_levels}"));
    assert_eq!(levels.read_dir().unwrap().count() as f64, run.measurement("levels"));

    let first = levels.join("level_00.png");
    binary!().refuses(&format!("--input {} {all_levels}", first.display()), "would replace");
}

#[test]
fn refuses_a_size_that_does_not_fit() {
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}
