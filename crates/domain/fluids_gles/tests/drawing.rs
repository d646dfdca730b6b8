//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;

#[test]
#[ignore = "it needs an EGL driver"]
fn opengl_es_draws_28_upright_threads() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let size = "--grid 16 --particles 280 --width 280 --height 280 --frames 1";
    let run = binary!().passes(&format!("{size} --output {}", file.path().display()));
    assert!(run.fact("graphics", "driver").starts_with("OpenGL ES"));

    let picture = ColourPicture::open("", file.path()).unwrap();
    let blue_in =
        |x: usize| (0..20).map(|y| usize::from(picture.pixel(x, y)[2])).sum::<usize>() / 20;
    for thread in 0..28 {
        assert!(blue_in(10 * thread + 5) > 150 && blue_in(10 * thread) < 60, "thread {thread}");
    }
}
