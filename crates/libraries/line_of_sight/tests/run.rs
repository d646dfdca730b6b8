//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 41 --height 23 --viewshed");

/// Gives `input` to the flag `reads`, and returns the file that `writes` makes.
fn convert(reads: &str, input: &str, writes: &str, flags: &str) -> String {
    let folder = TempDir::new().unwrap();
    let [from, to] = ["in", "out.csv"].map(|name| folder.path().join(name));
    fs::write(&from, input).unwrap();
    binary!().passes(&format!("{reads} {} {writes} {} {flags}", from.display(), to.display()));
    fs::read_to_string(to).unwrap()
}

#[test]
fn is_right_for_any_shape_and_direction() {
    for flags in [
        "--width 2 --height 1",
        "--width 1 --height 9 --viewshed",
        "--width 10000 --height 3 --from 0,0",
        "--width 40 --height 300 --from 39,299 --to 7,1",
    ] {
        binary!().passes(flags);
    }
}

#[test]
fn from_above_a_plain_the_rays_see_every_cell() {
    let plain = format!("{}\n", "0 ".repeat(31)).repeat(17);
    let mask = convert("--heights", &plain, "--mask", "--viewshed --from 3,11");
    assert_eq!(mask.matches('1').count(), 31 * 17);
}

#[test]
fn a_wall_hides_the_ground_behind_it() {
    // From a height of 3, the line over a wall of 2 at a distance of 2 meets the ground at 6.
    let flags = "--from 0,0 --eye 3";
    let mask = convert("--heights", "0,0,2,0,0,-1,-1,0,0\n", "--mask", flags);
    assert_eq!(mask, "1,1,1,0,0,0,0,1,1\n");

    let picture = "P2 5 1 255 0 0 255 0 0\n";
    assert_eq!(
        convert("--input", picture, "--mask", &format!("{flags} --relief 2")),
        "1,1,1,0,0\n"
    );
}

#[test]
fn the_profile_has_each_steps_angles_in_degrees() {
    let flags = "--from 0,0 --eye 0 --cell-size 30";
    let profile = convert("--heights", "5 35 5\n", "--ray", flags);
    assert_eq!(profile, "x,y,height,angle,horizon,visible\n1,0,35,45,45,1\n2,0,5,0,45,0\n");
}

#[test]
fn refuses_a_ray_that_is_not_on_the_terrain() {
    binary!().refuses("--from 256,0", "from 0,0 to 255,127");
    binary!().refuses("--from 3,4 --to 3,4", "give --to another cell");
    binary!().refuses("--to 7", "a column and a row");
    binary!().refuses("--width 1 --height 1", "at least 2");
    binary!().refuses("--cell-size 0", "give a number from");
    binary!().refuses("--width 2^15 --height 2^15 --viewshed", "MiB is free");
}

#[test]
fn profile_is_the_flag_that_every_sample_has() {
    let run = harness::binary!().passes("--width 40 --height 30 --profile");
    assert!(!run.json()["profile"].as_array().unwrap().is_empty());
}
