//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

#[test]
#[ignore = "it needs an EGL driver"]
fn one_cell_at_level_0_is_the_picture_itself() {
    let folder = TempDir::new().unwrap();
    let [input, output] = ["in.png", "out.png"].map(|name| folder.path().join(name));
    let scene = ColourPicture::test_scene([32, 16]);
    scene.save("", &input).unwrap();
    for api in ["", "--gles"] {
        let files = format!("--input {} --output {}", input.display(), output.display());
        binary!().passes(&format!("{api} {files} --cells 1 --width 32 --height 16"));
        assert_eq!(ColourPicture::open("", &output).unwrap(), scene);
    }
}
