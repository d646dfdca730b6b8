//! Runs the sample on the CPU device.

use filter_trial::testing::{compares_with_a_file, grey, row, saved};
use harness::binary;

harness::standard_tests!("--width 37 --height 21 --radius 3 --benchmark --no-graphics");

#[test]
fn every_kernel_is_right_for_any_shape_and_radius() {
    for flags in [
        "--width 1 --height 1",
        "--width 70 --height 1 -radius=0 -threads=1",
        "--width 3 --height 70 -radius=17 -passes=3 -threads=1024",
        "--width 9 --height 5 -radius=1000",
    ] {
        binary!().passes(&format!("--no-graphics -benchmark {flags}"));
    }
}

#[test]
fn a_line_spreads_evenly_and_an_edge_is_repeated() {
    let lines = grey([8, 1], |x, _| if x == 0 || x == 5 { 90 } else { 0 });
    assert_eq!(row(&saved(binary!(), &lines, "--radius 1"), 0), [60, 30, 0, 0, 30, 30, 30, 0]);
    let twice = saved(binary!(), &lines, "--radius 1 --passes 2 --grey --reads memory");
    assert_eq!(row(&twice, 0), [50, 30, 10, 10, 20, 30, 20, 10]);
}

#[test]
fn compares_the_result_with_a_file() {
    compares_with_a_file(binary!(), "ref_14.ppm", "-radius=14", "-radius=1");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--radius 1001", "from 0 to 1000");
    binary!().refuses("--split nan", "from 0 to 1");
    binary!().refuses("--input missing.png", "missing.png");
    binary!().refuses("--no-graphics --width 8192 --height 8192", "give --width less than");
}

#[test]
fn a_grey_file_is_compared_with_the_result_in_grey() {
    filter_trial::testing::compares_with_a_file(binary!(), "grey.pgm", "-radius=0", "-radius=22");
}
