//! Runs the sample on the CPU device.

use filter_trial::testing::{compares_with_a_file, grey, row, saved};
use harness::binary;

harness::standard_tests!("--width 133 --height 11 --benchmark --no-graphics");

#[test]
fn every_kernel_is_right_for_any_shape() {
    for (width, height) in [(1, 1), (2, 19), (3, 9), (128, 8), (131, 17)] {
        let flags = format!("--width {width} --height {height} --brightness 0.3");
        binary!().passes(&format!("--no-graphics -benchmark --scene balloons {flags}"));
    }
}

#[test]
fn a_step_gives_four_times_its_height_on_each_side() {
    let step = grey([6, 3], |x, _| if x < 3 { 10 } else { 40 });
    assert_eq!(row(&saved(binary!(), &step, "-mode=1"), 0), [0, 0, 120, 120, 0, 0]);
    assert_eq!(row(&saved(binary!(), &step, "-mode=2 --brightness 3"), 2), [0, 0, 255, 255, 0, 0]);
    assert_eq!(saved(binary!(), &step, "-mode=0"), step);
}

#[test]
fn compares_the_result_with_a_file() {
    compares_with_a_file(binary!(), "ref_shared.pgm", "-mode=2", "-mode=0");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("-mode=3", "copy, texture, shared");
    binary!().refuses("--brightness -1", "from 0 to 255");
}
