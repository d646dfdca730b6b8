//! Runs the sample on the CPU device.

use filter_trial::testing::{compares_with_a_file, grey, row, saved};
use harness::binary;

harness::standard_tests!("--width 37 --height 11 --benchmark --no-graphics");

#[test]
fn every_pairing_is_right_for_any_shape() {
    for flags in ["--width 1 --height 1", "--width 131 --height 9 -mode=0 --brightness 0.7"] {
        binary!().passes(&format!("--no-graphics -benchmark {flags}"));
    }
}

#[test]
fn each_flag_picks_its_function() {
    let step = grey([4, 2], |x, _| if x < 2 { 0 } else { 30 });
    for (flags, expected) in [
        ("--point-op none", [0, 120, 120, 0]),
        ("--threshold 119", [0, 255, 255, 0]),
        ("--threshold 120", [0, 0, 0, 0]),
        ("--block-op box --point-op negative -mode=2", [255, 245, 235, 225]),
    ] {
        assert_eq!(row(&saved(binary!(), &step, flags), 0), expected, "{flags}");
    }
}

#[test]
fn compares_the_result_with_a_file() {
    compares_with_a_file(binary!(), "ref_tex.pgm", "-mode=1", "-mode=0");
}
