//! Pictures in files.

use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::pnm::{PnmDecoder, PnmEncoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};

use crate::Picture;

/// The extensions of the formats that can be written.
pub(crate) const EXTENSIONS: &[&str] = &["pgm", "png", "jpg", "jpeg", "jfif", "pnm"];

impl Picture {
    /// Reads the PGM, PNG or JPEG file that `flag` names, in grey and turned the way that it is shown.
    pub fn open(flag: &str, path: &Path) -> Result<Self> {
        let bytes = harness::read_file(flag, path)?;
        let unusable =
            || format!("cannot use {}; give {flag} a whole PGM, PNG or JPEG file", path.display());
        let image = decode(bytes).with_context(unusable)?;
        if is_see_through(&image) {
            let shown = path.display();
            let _ = writeln!(io::stderr(), "note: the alpha (transparency) of {shown} is ignored");
        }
        let size = [image.width() as usize, image.height() as usize];
        Self::new(size, image.to_luma32f().into_raw()).with_context(unusable)
    }

    /// Writes the file that `flag` names, with 8 bits for each texel, in the format of its extension.
    pub fn save(&self, flag: &str, path: &Path) -> Result<()> {
        let levels = self.texels.iter().map(|level| (level * 255.0).round() as u8).collect();
        let [width, height] = self.size.map(|side| side as u32);
        let image = GrayImage::from_raw(width, height, levels)
            .context("a picture has a texel for each place")?;
        let mut bytes = Cursor::new(Vec::new());
        let extension = path.extension().unwrap_or_default();
        let is_known = EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        match ImageFormat::from_path(path) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
                image.write_to(&mut bytes, format)
            }
            Ok(ImageFormat::Pnm) if is_known => image.write_with_encoder(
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
}

fn decode(mut bytes: Vec<u8>) -> Result<DynamicImage> {
    ensure!(!is_cut_jpeg(&bytes), "the file ends before its picture does");
    if bytes.starts_with(b"P5") || bytes.starts_with(b"P6") {
        drop_blanks_after_header(&mut bytes)?;
    }
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// A binary PGM or PPM has one blank byte after its header, and any more would be read as pixels.
/// Programs do write more, such as CR LF. Only the file's length can tell those from dark pixels.
fn drop_blanks_after_header(bytes: &mut Vec<u8>) -> Result<()> {
    let decoder = PnmDecoder::new(Cursor::new(&bytes[..]))?;
    let needed = decoder.total_bytes() as usize;
    let start = decoder.into_inner().0.position() as usize;
    let body = &bytes[start..];
    let surplus = body.len().saturating_sub(needed);
    if surplus == 0 || !body[0].is_ascii_whitespace() {
        return Ok(());
    }

    let is_blank = |bytes: &[u8]| bytes.trim_ascii().is_empty();
    let is_before = is_blank(&body[..surplus]) && !is_blank(&body[needed..]);
    match (bytes[start - 1], body[0]) {
        (b'\r', b'\n') if surplus == 1 => {}
        _ if is_before => {}
        (b'\n', _) => return Ok(()),
        (b'\r', b'\n') => bail!("its line ends were changed to CR LF, which moves its pixels"),
        _ => bail!("blanks follow its header, so it is not clear where its pixels start"),
    }
    bytes.drain(start..start + surplus);
    Ok(())
}

fn is_see_through(image: &DynamicImage) -> bool {
    image.has_alpha() && image.to_luma_alpha8().pixels().any(|pixel| pixel.0[1] < u8::MAX)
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
    fn blanks_after_a_binary_header_are_not_pixels() {
        let pixels = |file: &[u8]| decode(file.to_vec()).map(DynamicImage::into_bytes);
        for (file, expected) in [
            (&b"P5 2 1 255\r\nab"[..], b"ab"),
            (b"P5\r\n2 1\r\n255\r\na ", b"a "),
            (b"P5 2 1 255 \nab", b"ab"),
            (b"P5 2 1 255\n\nab", b"ab"),
            (b"P5 2 1 255\r\nb", b"\nb"),
            (b"P5 2 1 255\n b\n", b" b"),
        ] {
            assert_eq!(pixels(file).unwrap(), expected, "{}", file.escape_ascii());
        }
        let converted = pixels(b"P5\r\n3 1\r\n255\r\na\r\nb").unwrap_err();
        assert!(converted.to_string().contains("CR LF"));
        assert!(pixels(b"P5 2 1 255  b\n").unwrap_err().to_string().contains("not clear"));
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
