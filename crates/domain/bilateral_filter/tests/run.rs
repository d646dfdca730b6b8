//! Runs the sample on the CPU device.

use filter_trial::testing::{compares_with_a_file, grey, row, saved};
use harness::binary;

harness::standard_tests!("--width 19 --height 17 --radius 2 --passes 2 --benchmark --no-graphics");

#[test]
fn is_right_for_any_shape_and_weights() {
    for flags in [
        "--width 1 --height 1",
        "--width 33 --height 2 -radius=0",
        "--width 5 --height 7 -radius=25 --space-sigma 100 --colour-sigma 100",
        "--width 17 --height 18 -passes=4 --colour-sigma 0.01",
    ] {
        binary!().passes(&format!("--no-graphics {flags}"));
    }
}

#[test]
fn a_ripple_goes_and_an_edge_stays() {
    let rippled = grey([16, 1], |x, _| [[48, 52], [198, 202]][x / 8][x % 2]);
    let smoothed = row(&saved(binary!(), &rippled, "--radius 3 --passes 2"), 0);
    assert_eq!(smoothed[4..12], [50, 50, 50, 50, 200, 200, 200, 200]);

    let blurred = row(&saved(binary!(), &rippled, "--radius 3 --colour-sigma 100"), 0);
    assert!(blurred[8] - blurred[7] < 30, "{blurred:?}");
}

#[test]
fn compares_the_result_with_a_file() {
    compares_with_a_file(binary!(), "ref_02.ppm", "-radius=2 --colour-sigma 9", "-radius=0");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("-radius=26", "from 0 to 25");
    binary!().refuses("--colour-sigma 0", "from 0.01 to 100");
}
