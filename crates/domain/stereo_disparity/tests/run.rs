//! Runs the sample on the CPU device.

use harness::binary;
use picture::{ColourPicture, Scene};
use tempfile::TempDir;

harness::standard_tests!("--width 64 --height 49 --max-disparity 2"; spared = ["the true disparities"]);

#[test]
fn is_right_for_any_shape() {
    for (width, height) in [(1, 1), (1, 35), (230, 1), (112, 16), (113, 17)] {
        binary!().passes(&format!("--width {width} --height {height} --max-disparity 3"));
    }
}

#[test]
fn is_right_for_any_range() {
    for (min, max) in [(7, 7), (-3, 28), (-40, -8), (1020, 1024)] {
        let range = format!("--min-disparity {min} --max-disparity {max}");
        binary!().passes(&format!("--check --width 45 --height 5 {range}"));
    }
}

/// The top half of the right picture has moved 5 pixels to the left, and the bottom half 2.
#[test]
fn finds_the_shifts_in_a_pair_of_files() {
    let folder = TempDir::new().unwrap();
    let scene = Scene::new([40, 36]);
    let right = scene.warped(|[x, y]| [x + if y < 18.0 { 5.0 } else { 2.0 }, y]);
    scene.warped(|place| place).save("", &folder.path().join("l.png")).unwrap();
    right.save("", &folder.path().join("r.bmp")).unwrap();
    let written = |name: &str| {
        let flags = format!("--left l.png --right r.bmp --max-disparity 5 --output {name}");
        assert!(binary!().command(&flags).current_dir(&folder).output().unwrap().status.success());
        std::fs::read(folder.path().join(name)).unwrap()
    };

    let file = written("map.pfm");
    let upwards = file.strip_prefix(b"Pf\n40 36\n-1.0\n").unwrap().as_chunks().0;
    assert_eq!([20, 35 * 40 + 20].map(|pixel| f32::from_le_bytes(upwards[pixel])), [2.0, 5.0]);

    let file = written("map.pgm");
    let levels = &file[file.len() - 40 * 36..];
    assert_eq!([levels[20], levels[35 * 40 + 20]], [255, 102]);
}

#[test]
fn refuses_pictures_of_two_sizes() {
    let folder = TempDir::new().unwrap();
    ColourPicture::test_scene([3, 2]).save("", &folder.path().join("l.png")).unwrap();
    ColourPicture::test_scene([2, 3]).save("", &folder.path().join("r.png")).unwrap();
    let mut command = binary!().command("--left l.png --right r.png");
    let error = String::from_utf8(command.current_dir(&folder).output().unwrap().stderr).unwrap();
    assert!(error.contains("l.png is 3 × 2, and r.png is 2 × 3"), "{error}");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--left alone.png", "--right");
    binary!().refuses("--min-disparity 17", "give --max-disparity at least 17");
    binary!().refuses("--max-disparity 1025", "from -1024 to 1024");
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}
