//! Looks at what the sample draws off screen.

use picture::ColourPicture;
use tempfile::TempDir;
use viewer::testing::validated_picture;

/// The frame has a pixel for each texel of each level.
#[test]
#[ignore = "it needs a Vulkan driver and the validation layer"]
fn each_level_is_drawn_in_its_place_with_its_edges_blurred() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("quarters.png");
    let quarters = |x, y| [if x < 32 { 0 } else { 240 }, if y < 16 { 0 } else { 240 }, 0, 255];
    ColourPicture::from_fn([64, 32], quarters).save("", &path).unwrap();
    let flags = format!("--file {} --radius 1 --frames 2 --width 96 --height 32", path.display());
    let picture = validated_picture(harness::binary!().command(&flags));

    // Where the middle of the first three levels is.
    for [x, y] in [[32, 16], [64 + 16, 8], [64 + 8, 16 + 4]] {
        let across = [x - 2, x - 1, x, x + 1].map(|x| picture.pixel(x, y)[0]);
        let down = [y - 2, y - 1, y, y + 1].map(|y| picture.pixel(x, y)[1]);
        assert_eq!([across, down], [[0, 80, 160, 240]; 2], "at {x}, {y}");
    }
}
