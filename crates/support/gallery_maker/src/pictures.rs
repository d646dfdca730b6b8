//! Scales pictures down, and puts the best side by side.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbImage};

use crate::exhibit::Exhibit;

const QUALITY: u8 = 85;

/// The side of each square in the strip, and the gap between two.
const SQUARE: u32 = 256;
const GAP: u32 = 4;

pub(crate) fn open(path: &Path) -> Result<DynamicImage> {
    image::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The picture in its own shape, no larger than this.
pub(crate) fn within(picture: DynamicImage, [width, height]: [u32; 2]) -> RgbImage {
    let fits = picture.width() <= width && picture.height() <= height;
    if fits { picture } else { picture.resize(width, height, FilterType::Lanczos3) }.into_rgb8()
}

pub(crate) fn jpeg(picture: &RgbImage) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, QUALITY).encode_image(picture)?;
    Ok(file)
}

/// The pictures of the samples that `strip.txt` names.
pub(crate) fn in_strip(folder: &Path, exhibits: &[Exhibit]) -> Result<Vec<PathBuf>> {
    let picture_of = |name: &str| {
        let exhibit = exhibits.iter().find(|exhibit| exhibit.package == name);
        let exhibit = exhibit
            .with_context(|| format!("strip.txt names `{name}`, and commands.txt does not"))?;
        Ok(folder.join(exhibit.file()))
    };
    crate::read(&folder.join("strip.txt"))?.split_whitespace().map(picture_of).collect()
}

/// The middles of those of the pictures that have been drawn, from left to right.
pub(crate) fn strip(pictures: &[PathBuf]) -> Result<Option<RgbImage>> {
    let drawn: Vec<_> = pictures.iter().filter(|path| path.exists()).collect();
    if drawn.is_empty() {
        return Ok(None);
    }
    let mut strip = RgbImage::new(drawn.len() as u32 * (SQUARE + GAP) - GAP, SQUARE);
    for (place, path) in (0..).zip(drawn) {
        let square = open(path)?.resize_to_fill(SQUARE, SQUARE, FilterType::Lanczos3).into_rgb8();
        imageops::replace(&mut strip, &square, i64::from(place * (SQUARE + GAP)), 0);
    }
    Ok(Some(strip))
}
