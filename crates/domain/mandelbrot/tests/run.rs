//! Runs the sample on the CPU device.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

harness::standard_tests!("--width 33 --height 18 --iterations 40 --no-graphics"; spared = ["quick escapes"]);

#[test]
fn both_sets_are_right_in_each_precision() {
    for precision in ["single", "double-single", "double"] {
        for mode in [0, 1] {
            let flags = format!("--precision {precision} -mode={mode}");
            binary!()
                .passes(&format!("{flags} --no-graphics --width 41 --height 19 --iterations 99"));
        }
    }
}

#[test]
fn the_host_can_count_in_the_place_of_the_kernels() {
    for precision in ["single", "double-single", "double"] {
        let flags = format!("-cpu --precision {precision} --no-graphics --width 41 --height 19");
        let run = binary!().passes(&format!("{flags} --iterations 99"));
        let kernels = run.json()["kernels"].as_array().unwrap();
        let ran =
            kernels.iter().filter(|kernel| kernel["ran"] == true).map(|kernel| &kernel["name"]);
        assert_eq!(Vec::from_iter(ran), ["paint"]);
    }
}

#[test]
fn any_size_and_limit_works() {
    for flags in ["--width 1 --height 1", "--width 9 --height 17 --iterations 1 -benchmark"] {
        binary!().passes(&format!("--no-graphics {flags}"));
    }
}

#[test]
fn compares_the_set_with_a_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("disc.ppm");
    // The Julia set of 0 is the unit disc.
    let disc = ColourPicture::from_fn([40, 40], |x, y| {
        let is_inside = (x as f32 - 19.5).hypot(y as f32 - 19.5) < 10.0;
        if is_inside { [0, 0, 0, 255] } else { [9, 0, 0, 255] }
    });
    disc.save("", &path).unwrap();
    let file = format!("--no-graphics -file={} -xOff=0 -yOff=0 -scale=4", path.display());
    binary!().passes(&format!("{file} -mode=1 --julia-x 0 --julia-y 0"));
    binary!().refuses(&format!("{file} -mode=0"), "pixels unlike");
    binary!().refuses(&format!("{file} --width 41"), "--file is 40 × 40");

    // This set covers 3% of the view, which a blank picture must not pass for.
    ColourPicture::from_fn([40, 40], |_, _| [255; 4]).save("", &path).unwrap();
    let small_disc = format!("{file} -scale=10 -mode=1 --julia-x 0 --julia-y 0");
    binary!().refuses(&small_disc, "pixels unlike");
    binary!().refuses(&format!("{small_disc} -xOff=7"), "has a point of the set");
}

#[test]
fn a_wrong_count_fails_the_quick_escapes() {
    // Nearly every point of so wide a view escapes soon, and so does the one that is damaged.
    binary!().notices_corruption("--width 33 --height 18 --scale 40 -yOff=5 --no-graphics");
}

#[test]
fn refuses_a_view_that_is_no_number() {
    binary!().refuses("--scale 0", "give a number from");
    binary!().refuses("--x-off nan", "give a number from");
}
