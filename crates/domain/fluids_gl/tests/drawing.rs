//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

#[test]
#[ignore = "it needs an EGL driver"]
fn the_stripes_begin_level_and_the_spoons_bend_them() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("ink.png");
    let flags =
        format!("--grid 32 --particles 96 --width 96 --height 96 --output {}", path.display());
    // The share of the pixels whose red is far from that of the pixel a third of a row further on.
    let unevenness = |frames: usize| {
        binary!().passes(&format!("{flags} --frames {frames}"));
        let picture = ColourPicture::open("", &path).unwrap();
        let red = |x: usize, y: usize| picture.pixel(x % 96, y)[0];
        assert!((0..96).any(|y| red(9, y) > 200) && (0..96).any(|y| red(9, y) < 60));
        let differs = |&i: &usize| red(i, i / 96).abs_diff(red(i + 32, i / 96)) > 100;
        (0..96 * 96).filter(differs).count() as f64 / (96.0 * 96.0)
    };
    let (early, late) = (unevenness(1), unevenness(40));
    assert!(early < 0.1 && late > 0.2, "{early} and {late}");
}

#[test]
#[ignore = "it needs an EGL driver"]
fn its_own_plain_picture_serves_as_a_reference() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("plain.ppm");
    let flags = "--grid 16 --particles 96 --width 96 --height 96 --frames 3";
    binary!().passes(&format!("{flags} --plain --output {}", path.display()));
    binary!().passes(&format!("{flags} --file {}", path.display()));
}
