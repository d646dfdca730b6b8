//! Runs the sample on the CPU device, off screen.

#[path = "../src/reference.rs"]
mod reference;

use harness::binary;
use harness::testing::{checks_notice, failed_checks};
use picture::ColourPicture;

harness::standard_tests!("--no-graphics --width 35 --height 18 -radius=3");

#[test]
fn any_radius_and_size_works_on_both_routes() {
    for flags in [
        "-radius=0 --width 17 --height 33",
        "-radius=32 --width 20 --height 5",
        "-radius=2 --width 1 --height 1",
    ] {
        for route in ["buffer", "texture"] {
            binary!().passes(&format!("--no-graphics --route {route} {flags}"));
        }
    }
}

#[test]
fn refuses_a_wider_radius_and_a_missing_file() {
    binary!().refuses("-radius=33", "give a whole number");
    binary!().refuses("-file=no_such.ppm", "no_such.ppm");
}

#[test]
fn a_frame_with_a_wrong_level_or_a_misplaced_edge_fails() {
    let scene = ColourPicture::test_scene([9, 7]);
    let blurred = reference::blur(&scene, 2);
    let frame =
        ColourPicture::from_fn([9, 7], |x, y| [&scene, &blurred][usize::from(x >= 4)].pixel(x, y));
    checks_notice(
        frame.pixels(),
        |[r, g, b, a]| [r ^ 1, g, b, a],
        |report, frame| reference::check_frame(report, frame, [&scene, &blurred], 4),
    );
    let misplaced =
        failed_checks(|to| reference::check_frame(to, frame.pixels(), [&scene, &blurred], 5));
    assert_eq!(misplaced, ["the last frame"]);
}
