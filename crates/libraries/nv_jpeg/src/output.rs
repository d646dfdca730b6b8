//! Turns a decoded image into a picture for `--output`.

use anyhow::{Result, ensure};
use cuda_libraries::nvjpeg::{Format, Layout};
use image::metadata::Orientation;
use image::{DynamicImage, Rgb, RgbImage};
use picture::ColourPicture;

/// Fails for the formats whose planes are neither colours nor grey.
pub(crate) fn require_picture(format: Format) -> Result<()> {
    ensure!(
        !matches!(format, Format::Yuv | Format::Unchanged),
        "a BMP file cannot hold planes of chroma\n  fix: with --output, give --fmt rgb, bgr, rgbi, bgri or y"
    );
    Ok(())
}

/// The image as a viewer would show its file. nvJPEG gives it as stored, which for a camera that was
/// held upright is on its side.
pub(crate) fn picture(layout: Layout, turn: Orientation, decoded: &[u8]) -> Result<ColourPicture> {
    let [width, height] = layout.size.map(u32::from);
    let plane = width as usize * height as usize;
    let pixel = |x: u32, y: u32| {
        let index = y as usize * width as usize + x as usize;
        Rgb([0, 1, 2].map(|channel| match layout.format {
            Format::Rgb => decoded[channel * plane + index],
            Format::Bgr => decoded[(2 - channel) * plane + index],
            Format::RgbInterleaved => decoded[3 * index + channel],
            Format::BgrInterleaved => decoded[3 * index + 2 - channel],
            Format::Y | Format::Yuv | Format::Unchanged => decoded[index],
        }))
    };
    let mut image = DynamicImage::from(RgbImage::from_fn(width, height, pixel));
    image.apply_orientation(turn);
    ColourPicture::from_rgb([image.width() as usize, image.height() as usize], image.as_bytes())
}

#[test]
fn each_format_gives_the_same_picture_turned_upright() {
    for (format, decoded) in [
        (Format::Rgb, [1, 4, 2, 5, 3, 6]),
        (Format::Bgr, [3, 6, 2, 5, 1, 4]),
        (Format::RgbInterleaved, [1, 2, 3, 4, 5, 6]),
        (Format::BgrInterleaved, [3, 2, 1, 6, 5, 4]),
    ] {
        let layout =
            Layout { size: [2, 1], format, subsampling: cuda_libraries::nvjpeg::Subsampling::S444 };
        let turned = picture(layout, Orientation::Rotate270, &decoded).unwrap();
        assert_eq!((turned.size(), turned.rgb()), ([1, 2], vec![4, 5, 6, 1, 2, 3]));
    }
}
