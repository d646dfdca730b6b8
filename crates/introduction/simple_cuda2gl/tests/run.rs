//! Runs the sample on the CPU device, off screen.

use harness::binary;
use picture::ColourPicture;

harness::standard_tests!("--no-graphics --width 45 --height 19 --frames 1");

#[test]
fn both_patterns_are_right_at_any_size() {
    for size in ["--width 1 --height 1", "--width 70 --height 97", "--width 8192 --height 1"] {
        for pattern in ["waves", "plaid"] {
            binary!().passes(&format!("--no-graphics --frames 1 --pattern {pattern} {size}"));
        }
    }
}

#[test]
fn compares_with_a_file_that_is_either_way_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plaid.ppm");
    let flags = format!("--no-graphics -file={}", path.display());
    for is_flipped in [false, true] {
        let level = |is_lit: bool| 100 * u8::from(is_lit);
        let pixel = |x: usize, y: usize| [level((y >= 32) != is_flipped), 0, level(x >= 32), 255];
        ColourPicture::from_fn([64, 64], pixel).save("", &path).unwrap();
        binary!().passes(&flags);
    }
    binary!().refuses(&format!("{flags} --pattern waves"), "pixels unlike");
    binary!().refuses(&format!("{flags} --width 65"), "--file is 64 × 64");
}
