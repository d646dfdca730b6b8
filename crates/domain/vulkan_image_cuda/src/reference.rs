//! What the host computes: a picture's mip levels, and the blur that the kernels should give.

use kernels::Rgba;
use picture::ColourPicture;
use viewer::vulkan::level_sizes;

/// The picture, and then each half the one before, down to a single pixel.
pub(crate) fn mip_levels(picture: ColourPicture) -> Vec<ColourPicture> {
    let sizes = level_sizes(picture.size()).skip(1);
    let mut levels = vec![picture];
    for size in sizes {
        let larger = &levels[levels.len() - 1];
        let smaller = ColourPicture::from_fn(size, |x, y| {
            mean((0..4).map(|corner| larger.pixel(2 * x + corner % 2, 2 * y + corner / 2)))
        });
        levels.push(smaller);
    }
    levels
}

/// Sums each box afresh, along rows and then along columns. Each pass rounds to bytes.
pub(crate) fn box_blur(picture: &ColourPicture, radius: usize) -> ColourPicture {
    // `pixel` repeats the last row and column by itself.
    let around =
        |centre: usize| (0..2 * radius + 1).map(move |i| (centre + i).saturating_sub(radius));
    let size = picture.size();
    let halfway = ColourPicture::from_fn(size, |x, y| mean(around(x).map(|x| picture.pixel(x, y))));
    ColourPicture::from_fn(size, |x, y| mean(around(y).map(|y| halfway.pixel(x, y))))
}

fn mean(pixels: impl ExactSizeIterator<Item = Rgba>) -> Rgba {
    let count = pixels.len() as f64;
    let mut sums = [0u32; 4];
    for pixel in pixels {
        for channel in 0..4 {
            sums[channel] += u32::from(pixel[channel]);
        }
    }
    sums.map(|sum| (f64::from(sum) / count).round() as u8)
}
