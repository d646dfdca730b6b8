//! Runs the sample on the CPU device.

use harness::binary;
use picture::ColourPicture;
use rand::RngExt;
use tempfile::TempDir;

harness::standard_tests!("--width 11 --height 9");

#[test]
fn is_right_for_any_shape() {
    for (width, height) in [(1, 1), (1, 21), (19, 2), (16, 4)] {
        binary!().passes(&format!("--width {width} --height {height}"));
    }
}

#[test]
fn tries_every_split() {
    assert_eq!(kernels::Split::all().count(), 965 + 150);
}

/// Each row of tiles has a palette that DXT1 can hold: one colour, two that differ at right angles to
/// grey, three at even steps, and four.
#[test]
fn what_a_palette_can_hold_is_kept_exactly() {
    let picture = ColourPicture::from_fn([6, 16], |x, y| match y / 4 {
        0 => [255, 0, 132, 255],
        1 => [[255, 0, 0, 255], [0, 255, 0, 255]][(x + y) % 2],
        2 => [66 * ((x + y) % 3) as u8, 0, 0, 255],
        _ => [0, 85 * ((x + 3 * y) % 4) as u8, 255, 255],
    });
    let folder = compress(&picture);
    assert_eq!(
        ColourPicture::open_with_alpha("", &folder.path().join("out.png")).unwrap(),
        picture
    );
}

/// Here different colours often lie equally far along the axis, and endpoints halfway between two levels.
#[test]
fn ties_raise_no_alarm() {
    let mut rng = harness::rng(1);
    let bytes: Vec<u8> = (0..3 * 48 * 48).map(|_| if rng.random() { 255 } else { 0 }).collect();
    compress(&ColourPicture::from_rgb([48, 48], &bytes).unwrap());
}

#[test]
fn the_file_has_the_header_and_the_blocks_of_dxt1() {
    // White, with one black pixel in the second row.
    let level = |x, y| if (x, y) == (2, 1) { 0 } else { 255 };
    let picture =
        ColourPicture::from_fn([4, 3], |x, y| [level(x, y), level(x, y), level(x, y), 255]);
    let file = std::fs::read(compress(&picture).path().join("out.dds")).unwrap();
    let words: Vec<u32> = file.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    assert_eq!((&file[..4], &file[84..88], file.len()), (&b"DDS "[..], &b"DXT1"[..], 136));
    assert_eq!(words[1..6], [124, 0x8_1007, 3, 4, 8]);
    let white_first = [0x0000_ffff, 1 << 12];
    let black_first = [0xffff_0000, 0x5555_5555 ^ 1 << 12];
    assert!(words[32..] == white_first || words[32..] == black_first, "{words:x?}");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--output picture.png", "ends in .dds");
    binary!().refuses("--input missing.png", "give --input a file that exists");
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}

/// Gives a folder with `out.dds` and `out.png`.
fn compress(picture: &ColourPicture) -> TempDir {
    let folder = TempDir::new().unwrap();
    picture.save("", &folder.path().join("in.ppm")).unwrap();
    let mut command = binary!().command("--input in.ppm --output out.dds --decoded out.png");
    let output = command.current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    folder
}
