//! Runs the sample on the CPU device.

use filter_trial::testing::{compares_with_a_file, grey, row, saved};
use harness::binary;

harness::standard_tests!("--width 37 --height 21 --benchmark --no-graphics");

#[test]
fn every_filter_is_right_for_any_shape_and_edge() {
    for flags in [
        "--width 1 --height 1",
        "--width 70 --height 1 -sigma=0.5 -threads=1",
        "--width 16 --height 33 -sigma=2.5 --order 2 --order-down 1 --edge border -threads=512",
    ] {
        binary!().passes(&format!("--no-graphics -benchmark {flags}"));
    }
}

#[test]
fn a_blur_keeps_a_flat_picture_unless_black_lies_beyond_it() {
    let flat = grey([9, 7], |_, _| 200);
    assert_eq!(saved(binary!(), &flat, "--sigma 64"), flat);
    assert_eq!(saved(binary!(), &flat, "--simple"), flat);
    assert!(saved(binary!(), &flat, "--sigma 2 --edge border").pixel(0, 0)[0] < 100);
}

/// A derivative is shown as 128, plus itself times 4 and times sigma for each order.
#[test]
fn the_derivatives_of_a_parabola_are_its_slope_and_its_bend() {
    let parabola = grey([31, 2], |x, _| x.abs_diff(15).pow(2) as u8);
    let slope = row(&saved(binary!(), &parabola, "--sigma 1.5 --order 1"), 0);
    assert_eq!(slope[13..18], [104, 116, 128, 140, 152]);
    let bend = row(&saved(binary!(), &parabola, "--sigma 1.5 --order 2"), 0);
    assert_eq!(bend[13..18], [146; 5]);
    assert_eq!(row(&saved(binary!(), &parabola, "--order-down 1"), 0), [128; 31]);
}

#[test]
fn compares_the_result_with_a_file() {
    compares_with_a_file(binary!(), "ref_10.ppm", "-sigma=10", "-sigma=1");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("-sigma=0", "from 0.5 to 64");
    binary!().refuses("-image=missing.ppm", "missing.ppm");
}

/// An edge rises from 16% to 84% of its height within a standard deviation on either side.
#[test]
fn both_filters_are_about_as_wide_as_sigma() {
    let edge = grey([160, 1], |x, _| if x < 80 { 0 } else { 250 });
    for (filter, width_over_sigma) in [("", 2.1), ("--simple", 1.6)] {
        for sigma in [5.0, 12.0] {
            let blurred = row(&saved(binary!(), &edge, &format!("--sigma {sigma} {filter}")), 0);
            let rising = blurred.iter().filter(|level| (40..=210).contains(*level)).count();
            assert!(
                (rising as f64 - width_over_sigma * sigma).abs() <= 1.0,
                "{filter} {sigma}: {rising}"
            );
        }
    }
}
