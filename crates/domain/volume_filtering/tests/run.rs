//! Runs the sample on the CPU device.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

harness::standard_tests!("--no-graphics --size 5 --width 9 --height 7 --step 0.05");

const SMALL: &str = "--no-graphics --width 11 --height 17 --step 0.04";

#[test]
fn any_shape_and_filter_works() {
    for flags in [
        "-size=1 --passes 0",
        "-xsize=17 -ysize=5 -zsize=3 --weights sharpen --passes 3 --plain-transfer --palette bone",
        "-size=9 --animate --frames 3 --split --passes 1 --palette rainbow",
    ] {
        binary!().passes(&format!("{SMALL} {flags}"));
    }
}

#[test]
fn file_names_a_volume_or_a_stored_picture() {
    let folder = TempDir::new().unwrap();
    let volume = folder.path().join("empty.raw");
    let stored = folder.path().join("empty.ppm");
    std::fs::write(&volume, [0; 64]).unwrap();
    ColourPicture::from_fn([11, 17], |_, _| [5, 6, 15, 255]).save("", &stored).unwrap();
    let [volume, stored] = [volume.display(), stored.display()];
    binary!().refuses(&format!("{SMALL} -file={volume} -size=5"), "has 64 bytes");
    binary!().passes(&format!("{SMALL} -file={stored} -volume={volume}"));
    binary!().refuses(&format!("{SMALL} -file={stored} -size=16"), "matches --file");
}
