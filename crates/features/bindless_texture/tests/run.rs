//! Runs the sample on the CPU device.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

harness::standard_tests!("--no-graphics --width 33 --height 18");

#[test]
fn any_grid_and_level_works() {
    for flags in ["--cells 1 --width 1 --height 1 --lod 16", "--cells 64 --spread 0.001 --frames 3"]
    {
        binary!().passes(&format!("--no-graphics {flags}"));
    }
    binary!().refuses("--lod nan", "give a number from 0 to 16");
}

#[test]
fn each_cell_shows_its_own_picture_and_the_last_level_is_the_mean() {
    let folder = TempDir::new().unwrap();
    let [stripes, dot, frame] =
        ["stripes.png", "dot.png", "frame.bin"].map(|name| folder.path().join(name));
    ColourPicture::from_fn([16, 3], |x, _| [200 * (x % 2) as u8, 0, 40, 255])
        .save("", &stripes)
        .unwrap();
    ColourPicture::from_fn([1, 1], |_, _| [1, 2, 3, 255]).save("", &dot).unwrap();
    let flags = |flag| {
        let files =
            format!("--input {} {} -{flag}={}", stripes.display(), dot.display(), frame.display());
        format!("--no-graphics {files} --cells 2 --lod 9 --width 2 --height 2")
    };
    binary!().passes(&flags("regression"));
    assert_eq!(std::fs::read(&frame).unwrap(), [100, 0, 40, 255, 1, 2, 3, 255].repeat(2));

    binary!().passes(&flags("file"));
    std::fs::write(&frame, [0; 16]).unwrap();
    binary!().refuses(&flags("file"), "matches --file");
    std::fs::write(&frame, [0; 15]).unwrap();
    binary!().refuses(&flags("file"), "has 15 bytes");
}
