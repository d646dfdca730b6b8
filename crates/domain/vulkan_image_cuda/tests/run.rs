//! Runs the sample on the CPU device, off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

harness::standard_tests!("--size 21 --frames 2 --width 32 --height 32");

#[test]
fn any_size_and_radius_work() {
    for flags in
        ["--size 1", "--size 17 --radius 0", "--size 16 --radius 255", "--size 33 --radius 1"]
    {
        binary!().passes(&format!("--no-graphics --frames 9 {flags}"));
    }
}

#[test]
fn the_radius_sweeps_down_and_up_again() {
    for (frames, radius) in [(4, 2), (5, 1), (9, 0), (13, 1), (17, 2), (21, 1)] {
        let run = binary!().passes(&format!("--no-graphics --size 4 --radius 2 --frames {frames}"));
        let name = format!("every level of the last frame, at radius {radius}");
        assert_eq!(run.json()["checks"][2]["name"], name);
    }
}

#[test]
fn takes_a_picture_of_any_shape_and_refuses_other_files() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("picture.ppm");
    let flags = format!("--frames 1 --width 32 --height 32 -file={}", path.display());
    for size in [[37, 5], [1, 20]] {
        ColourPicture::test_scene(size).save("", &path).unwrap();
        binary!().passes(&flags);
    }
    std::fs::write(&path, "no picture").unwrap();
    binary!().refuses(&flags, "picture.ppm");
}
