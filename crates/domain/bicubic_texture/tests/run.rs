//! Runs the sample on the CPU device.

use filter_trial::testing::{grey, row, saved};
use harness::binary;

harness::standard_tests!(
    "--width 37 --height 21 --zoom 2.3 --side-by-side --benchmark --no-graphics"
);

#[test]
fn every_filter_is_right_for_any_view() {
    for flags in [
        "--width 1 --height 1",
        "--width 41 --height 19 --zoom 3.7 --pan-x 20.3 --pan-y -12.9",
        "--width 41 --height 19 --zoom 0.001 --pan-x -65536",
        "--width 3 --height 19 --zoom 10000",
    ] {
        binary!().passes(&format!("--no-graphics --side-by-side -benchmark {flags}"));
    }
}

#[test]
fn at_a_zoom_of_1_only_the_b_spline_changes_the_picture() {
    let line = grey([5, 2], |x, _| if x == 2 { 240 } else { 0 });
    for mode in [0, 1, 4] {
        assert_eq!(saved(binary!(), &line, &format!("-mode={mode}")), line, "{mode}");
    }
    for mode in [2, 3] {
        assert_eq!(row(&saved(binary!(), &line, &format!("-mode={mode}")), 0), [0, 40, 160, 40, 0]);
    }
}

#[test]
fn a_photo_grows_with_the_zoom_and_catmull_rom_overshoots() {
    let step = grey([2, 1], |x, _| if x == 0 { 64 } else { 192 });
    let doubled = |mode: &str| row(&saved(binary!(), &step, &format!("--zoom 2 --mode {mode}")), 1);
    assert_eq!(doubled("nearest"), [64, 64, 192, 192]);
    assert_eq!(doubled("bilinear"), [64, 96, 160, 192]);
    assert_eq!(doubled("catmull-rom"), [55, 90, 166, 201]);
}

#[test]
fn a_pan_moves_the_view_by_that_many_texels() {
    let dot_at = |place| grey([5, 4], move |x, y| if (x, y) == place { 240 } else { 0 });
    assert_eq!(saved(binary!(), &dot_at((2, 2)), "-mode=0 --pan-x 1"), dot_at((1, 2)));
    assert_eq!(saved(binary!(), &dot_at((2, 2)), "-mode=0 --pan-y 1"), dot_at((2, 1)));
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--zoom 0", "from 0.001 to 10000");
    binary!().refuses("-mode=0 -file=0_nearest.txt", ".ppm");
}

#[test]
fn refuses_a_result_that_is_too_large() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("small.png");
    grey([2, 2], |_, _| 0).save("", &path).unwrap();
    binary!().refuses(&format!("--input {} --zoom 9000", path.display()), "give a smaller --zoom");
}
