//! Looks at what the sample draws off screen: the cloud of a burst, in the middle of the picture.

use std::ops::Range;

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

/// The mean brightness of the cloud's left side, and of its right side.
fn sides(flags: &str) -> [usize; 2] {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("smoke.png");
    let scene = "-n=1500 --emitter burst --warm-up 95 --width 80 --height 60";
    binary!().passes(&format!("{scene} {flags} --output {}", path.display()));
    let picture = ColourPicture::open("", &path).unwrap();
    let brightness = |columns: Range<usize>| {
        let pixels = columns.flat_map(|x| (18..36).map(move |y| (x, y)));
        pixels.map(|(x, y)| usize::from(picture.pixel(x, y)[2])).sum::<usize>() / (8 * 18)
    };
    [24..32, 40..48].map(brightness)
}

#[test]
#[ignore = "it needs an EGL driver"]
fn the_side_that_faces_the_light_is_the_bright_one() {
    // The first pair is drawn front to back, and the second back to front.
    for [from_left, from_right] in [[70, 290], [110, 250]] {
        let left_lit = sides(&format!("--light {from_left} --gles"));
        let right_lit = sides(&format!("--light {from_right} --no-motion-blur --no-light-blur"));
        let is_right = left_lit[0] > right_lit[0] + 8 && right_lit[1] > left_lit[1];
        assert!(is_right, "{left_lit:?} from the left, and {right_lit:?} from the right");
    }
}

#[test]
#[ignore = "it needs an EGL driver"]
fn smoke_shades_itself_unless_it_is_one_slice() {
    let total = |flags| sides(flags).iter().sum::<usize>();
    let unshaded = total("--light 180 --slices 1");
    let lit_from_the_front = total("--light 0");
    let lit_from_behind = total("--light 180");
    assert!(unshaded > lit_from_the_front && lit_from_the_front > lit_from_behind + 20);
}
