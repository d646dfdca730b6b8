//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

#[test]
#[ignore = "it needs an EGL driver"]
fn x_runs_to_the_right_and_y_upwards() {
    let folder = TempDir::new().unwrap();
    let volume = folder.path().join("corner.raw");
    let path = folder.path().join("corner.png");
    let is_solid = |index: usize| index % 8 >= 6 && index / 8 % 8 >= 6;
    std::fs::write(&volume, Vec::from_iter((0..512).map(|index| 255 * u8::from(is_solid(index)))))
        .unwrap();
    for api in ["", "--gles"] {
        let files = format!("--volume {} --output {}", volume.display(), path.display());
        binary!()
            .passes(&format!("{api} {files} --yaw 0 --pitch 0 --width 24 --height 24 --step 0.05"));
        let picture = ColourPicture::open("", &path).unwrap();
        let lit = Vec::from_iter((0..24 * 24).filter(|&i| picture.pixels()[i][0] > 100));
        assert!(lit.len() > 10 && lit.iter().all(|i| i % 24 >= 12 && i / 24 < 12), "{lit:?}");
    }
}
