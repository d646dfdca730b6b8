//! Looks at what the sample draws off screen.

use picture::ColourPicture;

#[test]
#[ignore = "it needs an EGL driver"]
fn opengl_es_draws_a_sheet_with_no_holes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.png");
    let flags = format!("--mesh 16 --width 90 --height 60 --frames 1 --output {}", path.display());
    let run = harness::binary!().passes(&flags);
    assert!(run.fact("graphics", "driver").starts_with("OpenGL ES"));

    let picture = ColourPicture::open("", &path).unwrap();
    let background = picture.pixel(0, 0);
    let middle = (35..55).flat_map(|x| (24..36).map(move |y| (x, y)));
    assert!(middle.map(|(x, y)| picture.pixel(x, y)).all(|pixel| pixel != background));
}
