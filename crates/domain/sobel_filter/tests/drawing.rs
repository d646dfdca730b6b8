//! Looks at what the sample draws off screen.

use filter_trial::testing::{drawn, grey};
use harness::binary;

/// OpenGL would start each row at a multiple of four bytes, unless it is told not to.
#[test]
#[ignore = "it needs an EGL driver"]
fn a_grey_pixel_buffer_of_an_odd_width_is_drawn_as_it_is() {
    let ramp = grey([7, 5], |x, y| (x + 40 * y) as u8);
    for api in ["", "--gles"] {
        assert_eq!(drawn(binary!(), &ramp, &format!("--mode copy {api}")), ramp);
    }
}
