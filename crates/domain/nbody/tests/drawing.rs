//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

#[test]
#[ignore = "it needs an EGL driver"]
fn draws_a_blue_galaxy_on_the_right_and_a_red_one_on_the_left() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("stars.png");
    let flags = format!("--frames 1 --width 160 --height 120 --output {}", path.display());
    binary!().passes(&format!("{flags} --gles -numbodies=200 -blockSize=32"));
    let picture = ColourPicture::open("", &path).unwrap();
    let blueness = |columns: std::ops::Range<usize>| -> i32 {
        let pixels =
            columns.flat_map(|x| (0..120).map(move |y| (x, y))).map(|(x, y)| picture.pixel(x, y));
        pixels
            .filter(|pixel| pixel[1] > 10)
            .map(|[red, _, blue, _]| i32::from(blue) - i32::from(red))
            .sum()
    };
    assert!(blueness(0..80) < -1000 && blueness(80..160) > 1000);
    binary!().refuses(&format!("{flags} -benchmark"), "draw nothing");
}
