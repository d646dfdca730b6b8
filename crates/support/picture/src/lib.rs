//! The pictures that image samples read, make up and write. It is apart from `harness`, so that other
//! samples build no image decoders. It also has their [`flags`], and a [`Model`] of a texture to check
//! them against.
//!
//! ```
//! let card = picture::Picture::test_card([64, 48]);
//! assert_eq!((card.size(), card.texels().len()), ([64, 48], 64 * 48));
//! ```

pub mod flags;
mod model;

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use harness::{LaunchConfig, Report};
use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};
pub use model::{Model, Reading};

/// A launch with a thread for each pixel, in square blocks, since a texture's cache holds squares.
///
/// A grid is at most 65535 blocks high. With 16 rows to a block, that is far taller than any texture.
pub fn tiles(size: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d(size, [16, 16])
}

/// Grey levels from 0 for black to 1 for white, row by row from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    size: [usize; 2],
    texels: Vec<f32>,
}

impl Picture {
    /// A picture of this width and height, neither of which is 0.
    pub fn new(size @ [width, height]: [usize; 2], texels: Vec<f32>) -> Result<Self> {
        let fits = size.iter().all(|&side| (1..=u32::MAX as usize).contains(&side))
            && width * height == texels.len();
        ensure!(fits, "a picture of {width} × {height} cannot be made of {} texels", texels.len());
        Ok(Self { size, texels })
    }

    /// Rings and squares over a slope. It has no symmetry, so any flip, turn or shift of it shows.
    pub fn test_card(size @ [width, height]: [usize; 2]) -> Self {
        let level = |index: usize| {
            let (x, y) = ((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
            let (u, v) = (x / width as f32, y / height as f32);
            let radius = (u - 0.36).hypot(v - 0.42);
            let pattern = match radius < 0.3 {
                true => 0.5 + 0.5 * (70.0 * radius).cos(),
                false => ((8.0 * u) as u32 + (8.0 * v) as u32) as f32 % 2.0,
            };
            0.05 + 0.55 * pattern + 0.25 * u + 0.1 * v
        };
        Self { size, texels: (0..width * height).map(level).collect() }
    }

    /// Reads the PGM, PNG or JPEG file that `flag` names, in grey and turned the way that it is shown.
    pub fn open(flag: &str, path: &Path) -> Result<Self> {
        let bytes = harness::read_file(flag, path)?;
        let decode = || {
            ensure!(!is_cut_jpeg(&bytes), "the file ends before its picture does");
            ensure!(
                !bytes.starts_with(b"P5\r\n"),
                "it is a binary PGM whose line ends were changed to CR LF, which moves its pixels"
            );
            let mut decoder =
                ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
            image::Limits::default().reserve(decoder.total_bytes())?;
            let orientation = decoder.orientation()?;
            let mut image = DynamicImage::from_decoder(decoder)?;
            image.apply_orientation(orientation);
            Self::new(
                [image.width() as usize, image.height() as usize],
                image.to_luma32f().into_raw(),
            )
        };
        decode().with_context(|| {
            format!("cannot use {}; give {flag} a whole PGM, PNG or JPEG file", path.display())
        })
    }

    /// Writes the file that `flag` names, with 8 bits for each texel, in the format of its extension.
    pub fn save(&self, flag: &str, path: &Path) -> Result<()> {
        let levels = self.texels.iter().map(|level| (level * 255.0).round() as u8).collect();
        let [width, height] = self.size.map(|side| side as u32);
        let image = GrayImage::from_raw(width, height, levels)
            .context("a picture has a texel for each place")?;
        let mut bytes = Cursor::new(Vec::new());
        match ImageFormat::from_path(path) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
                image.write_to(&mut bytes, format)
            }
            Ok(ImageFormat::Pnm) => image.write_with_encoder(
                PnmEncoder::new(&mut bytes)
                    .with_subtype(PnmSubtype::Graymap(SampleEncoding::Binary)),
            ),
            _ => bail!(
                "cannot write {}; give {flag} a name that ends in .pgm, .png or .jpg",
                path.display()
            ),
        }
        .with_context(|| {
            format!("cannot write {}; try a name that ends in .png", path.display())
        })?;
        harness::write_file(flag, path, bytes.into_inner())
    }

    /// The picture stretched or squeezed to `size`. Each texel is the mean of those that it covers.
    pub fn resized(&self, size @ [width, height]: [usize; 2]) -> Self {
        let covered = |at: usize, axis: usize| {
            let [start, end] = [at, at + 1].map(|edge| edge * self.size[axis] / size[axis]);
            start..end.max(start + 1)
        };
        let mean = |index: usize| {
            let (columns, rows) = (covered(index % width, 0), covered(index / width, 1));
            let count = columns.len() * rows.len();
            let levels = rows.flat_map(|y| &self.texels[y * self.size[0]..][columns.clone()]);
            (levels.map(|&level| f64::from(level)).sum::<f64>() / count as f64) as f32
        };
        Self { size, texels: (0..width * height).map(mean).collect() }
    }

    /// Checks that each pixel is one of the `readings` for its column and row.
    pub fn check(
        &self,
        report: &mut Report,
        name: &str,
        readings: impl Fn(usize, usize) -> Vec<Reading>,
    ) {
        let verdicts = self.texels.iter().enumerate().map(|(index, &level)| {
            let (x, y) = (index % self.size[0], index / self.size[0]);
            let readings = readings(x, y);
            if readings.iter().any(|reading| reading.allows(level)) {
                return Ok(());
            }
            let allowed: Vec<_> = readings.iter().map(Reading::to_string).collect();
            Err(format!("at ({x}, {y}) is {level:?}, not {}", allowed.join(" or ")))
        });
        report.check_all(name, verdicts);
    }

    /// Checks that each pixel is within 2 of 255 grey levels of that in the file that `flag` names.
    pub fn compare(&self, report: &mut Report, flag: &str, path: &Path) -> Result<()> {
        let other = Self::open(flag, path)?;
        let [width, height] = self.size;
        let [other_width, other_height] = other.size;
        ensure!(
            self.size == other.size,
            "{} is {other_width} × {other_height}, and the result is {width} × {height}\n  fix: give {flag} a picture that --output wrote with the same flags",
            path.display()
        );
        self.check(report, &format!("matches {flag}"), |x, y| {
            vec![Reading { level: other.texels[y * width + x].into(), tolerance: 2.0 / 255.0 }]
        });
        Ok(())
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Its grey levels.
    pub fn texels(&self) -> &[f32] {
        &self.texels
    }
}

/// Whether these bytes start a JPEG and do not end it. Its decoder would fill in the rest with grey.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(&[0xff, 0xd8]) else { return false };
    // Skip the segments of metadata, where a thumbnail has an end marker of its own.
    while let [0xff, 0xe0..=0xef, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_comes_back_whatever_the_file_is_called() {
        let folder = tempfile::tempdir().unwrap();
        let card = Picture::test_card([37, 21]);
        for (name, tolerance) in [("a.pgm", 0.002), ("a.PNG", 0.002), ("a.jpg", 0.25)] {
            let path = folder.path().join(name);
            let misnamed = folder.path().join("download.png");
            card.save("--output", &path).unwrap();
            std::fs::rename(path, &misnamed).unwrap();
            let read = Picture::open("--input", &misnamed).unwrap();
            assert_eq!(read.size(), card.size());
            assert!(
                read.texels().iter().zip(card.texels()).all(|(a, b)| (a - b).abs() <= tolerance),
                "{name}"
            );
        }
    }

    #[test]
    fn half_a_jpeg_is_refused_and_bytes_after_a_whole_one_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.jpg");
        Picture::test_card([64, 48]).save("--output", &path).unwrap();
        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        assert!(Picture::open("--input", &path).is_err());
        std::fs::write(&path, [&whole[..], b"trailer"].concat()).unwrap();
        assert!(Picture::open("--input", &path).is_ok());
    }

    #[test]
    fn resizing_averages_or_repeats() {
        let row = Picture::new([4, 1], vec![0.0, 0.5, 1.0, 0.5]).unwrap();
        assert_eq!(row.resized([2, 2]).texels(), [0.25, 0.75, 0.25, 0.75]);
    }

    #[test]
    fn a_typed_pgm_is_scaled_by_its_own_white() {
        let path = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&path, "P2\r\n# typed\r\n2 1\r\n15\r\n0 15\r\n").unwrap();
        assert_eq!(Picture::open("--input", path.path()).unwrap().texels(), [0.0, 1.0]);
    }

    #[test]
    fn bad_files_and_names_are_refused_with_the_flag() {
        let path = tempfile::NamedTempFile::new().unwrap();
        for bytes in [
            "",
            "text",
            "P5\r\n1 1\r\n255\r\na",
            "P5 4 4 255 short",
            "P5 0 0 255 ",
            "P5 900000 900000 255 ",
        ] {
            std::fs::write(&path, bytes).unwrap();
            assert!(
                Picture::open("--input", path.path())
                    .unwrap_err()
                    .to_string()
                    .contains("give --input"),
                "{bytes}"
            );
        }
        let error = Picture::test_card([1, 1]).save("--output", Path::new("a.txt")).unwrap_err();
        assert!(error.to_string().contains(".pgm, .png or .jpg"));
    }
}
