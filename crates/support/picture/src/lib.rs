//! The pictures that image samples read, make up and write. It is apart from `harness`, so that other
//! samples build no image decoders.
//!
//! ```
//! let card = picture::Picture::test_card([64, 48]);
//! assert_eq!((card.size(), card.texels().len()), ([64, 48], 64 * 48));
//! ```

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};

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

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Its grey levels.
    pub fn texels(&self) -> &[f32] {
        &self.texels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_comes_back_whatever_the_file_is_called() {
        let (folder, card) = (tempfile::tempdir().unwrap(), Picture::test_card([37, 21]));
        for (name, tolerance) in [("a.pgm", 0.002), ("a.PNG", 0.002), ("a.jpg", 0.25)] {
            let (path, misnamed) = (folder.path().join(name), folder.path().join("download.png"));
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
    fn a_typed_pgm_is_scaled_by_its_own_white() {
        let path = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&path, "P2\r\n# typed\r\n2 1\r\n15\r\n0 15\r\n").unwrap();
        assert_eq!(Picture::open("--input", path.path()).unwrap().texels(), [0.0, 1.0]);
    }

    #[test]
    fn bad_files_and_names_are_refused_with_the_flag() {
        let path = tempfile::NamedTempFile::new().unwrap();
        for bytes in ["", "text", "P5 4 4 255 short", "P5 0 0 255 ", "P5 900000 900000 255 "] {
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
