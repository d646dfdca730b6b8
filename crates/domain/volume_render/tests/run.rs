//! Runs the sample on the CPU device.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

// Corruption damages both kernels' pictures alike.
harness::standard_tests!(
    "--no-graphics --size 6 --width 9 --height 7 --step 0.05";
    spared = ["the plain kernel draws the same"]
);

const SMALL: &str = "--no-graphics --width 11 --height 17";

#[test]
fn any_shape_and_setting_works() {
    for flags in [
        "-size=1 --step 0.05",
        "-xsize=23 -ysize=9 -zsize=2 --spacing 1,2,5 --filter nearest --palette rainbow",
        "-size=12 --kernel plain --density 1 --brightness 4 --step 0.03",
        "-size=12 --transfer-offset -0.2 --transfer-scale 3 --palette bone --frames 2",
    ] {
        binary!().passes(&format!("{SMALL} {flags}"));
    }
}

/// A lone voxel is what a leap would most easily miss.
#[test]
fn skips_nothing_of_a_users_sparse_volume() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("dots_41x30x35_uint16.raw");
    let voxels = (0..41 * 30 * 35).map(|index| if index % 997 == 0 { 3000u16 } else { 100 });
    std::fs::write(&path, Vec::from_iter(voxels.flat_map(u16::to_le_bytes))).unwrap();
    let flags = format!("--no-graphics -volume={}", path.display());
    let run = binary!().passes(&format!("{flags} --width 32 --height 32 --step 0.03"));
    assert_eq!(run.fact("volume", "voxels"), "41 × 30 × 35");
    binary!().refuses(&format!("{flags} -size=32"), "has 86100 bytes, and 32 × 32 × 32");
}

#[test]
fn compares_the_frame_with_a_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("empty.ppm");
    ColourPicture::from_fn([11, 17], |_, _| [5, 6, 15, 255]).save("", &path).unwrap();
    let file = format!("-size=12 -file={}", path.display());
    binary!().passes(&format!("{SMALL} {file} --density 0"));
    binary!().refuses(&format!("{SMALL} {file}"), "matches --file");
    binary!().passes(&format!("--no-graphics {file} --density 0"));
    binary!().refuses(&format!("--no-graphics {file} --width 12"), "--file is 11 × 17");
    binary!().refuses("--no-graphics -size=12 -file=frame.JPG", "write a PNG");
}

#[test]
fn refuses_settings_that_make_no_picture() {
    binary!().refuses("--step 0", "give a number from");
    binary!().refuses("--density nan", "give a number from");
    binary!().refuses("--spacing 1,2", "give three numbers");
    binary!().refuses("--size 4096", "from 1 to 2048");
}
