//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

#[test]
#[ignore = "it needs an EGL driver"]
fn a_ball_is_a_disc_that_is_lit_from_the_upper_left() {
    let folder = TempDir::new().unwrap();
    let volume = folder.path().join("ball.raw");
    let path = folder.path().join("ball.png");
    let level = |index: usize| {
        let [x, y, z] = [index % 16, index / 16 % 16, index / 256].map(|at| at as f32 - 7.5);
        (51.0 + 20.0 * (4.0 - x.hypot(y).hypot(z))) as u8
    };
    std::fs::write(&volume, Vec::from_iter((0..4096).map(level))).unwrap();
    for api in ["", "--gles"] {
        let files = format!("--volume {} --output {}", volume.display(), path.display());
        binary!().passes(&format!("{api} {files} --zoom 1.5 --width 100 --height 100"));

        // A radius of 1/2, seen from 2 away in a view of 60°, covers 22.4 pixels.
        let picture = ColourPicture::open("", &path).unwrap();
        let covered =
            picture.pixels().iter().filter(|&&pixel| pixel != picture.pixel(0, 0)).count();
        assert!(((covered as f32 / std::f32::consts::PI).sqrt() - 22.4).abs() < 1.0, "{covered}");
        assert!(picture.pixel(42, 40)[0] > picture.pixel(62, 62)[0] + 60);
    }
}
