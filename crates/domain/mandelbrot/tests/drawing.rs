//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

fn draw(flags: &str) -> ColourPicture {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("set.png");
    binary!().passes(&format!("{flags} --frames 1 --output {}", path.display()));
    ColourPicture::open("", &path).unwrap()
}

/// The set's area is about 1.507, and the main cardioid's cusp is at 1/4.
#[test]
#[ignore = "it needs an EGL driver"]
fn the_picture_has_the_sets_area_and_shape() {
    let picture = draw("--width 160 --height 120 --gles");
    let is_black = |pixel: [u8; 4]| pixel[..3] == [0; 3];
    let black = picture.pixels().iter().filter(|&&pixel| is_black(pixel)).count();
    assert!((black as f64 * 0.02 * 0.02 - 1.507).abs() < 0.04, "{black}");
    assert!(is_black(picture.pixel(116, 60)) && !is_black(picture.pixel(119, 60)));
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_deep_zoom_needs_more_than_single_precision() {
    let zoom = |precision| {
        draw(&format!("--precision {precision} -xOff=0 -yOff=1 -scale=1e-8 --width 32 --height 32"))
    };
    let double = zoom("double");
    let agreeing = |picture: ColourPicture| {
        picture.pixels().iter().zip(double.pixels()).filter(|(one, other)| one == other).count()
    };
    assert!(agreeing(zoom("double-single")) > 1000);
    assert!(agreeing(zoom("single")) < 500);
}
