//! Runs the sample on the CPU device, off screen.

use harness::binary;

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
