//! Looks at what the sample draws off screen. The other filters draw with the same code.

use filter_trial::testing::{drawn, grey, row};
use harness::binary;

#[test]
#[ignore = "it needs an EGL driver"]
fn the_divider_has_the_picture_on_its_left_and_the_blur_on_its_right() {
    let stripes = grey([12, 3], |x, _| if x % 3 == 0 { 90 } else { 0 });
    for api in ["", "--gles"] {
        let frame = drawn(binary!(), &stripes, &format!("--radius 1 --split 0.5 {api}"));
        assert_eq!(row(&frame, 1), [90, 0, 0, 90, 0, 255, 255, 30, 30, 30, 30, 0]);
    }
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_picture_keeps_its_shape_and_stays_upright_in_a_smaller_frame() {
    let picture = grey([4, 4], |x, y| if y < 2 { 200 * (x as u8 % 2) } else { 50 });
    let frame = drawn(binary!(), &picture, "--radius 0 --width 4 --height 2");
    assert_eq!(row(&frame, 0)[1..3], [100, 100]);
    assert_eq!(row(&frame, 1)[1..3], [50, 50]);
    assert!(row(&frame, 1)[0] < 30);
}
