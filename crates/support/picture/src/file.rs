//! Pictures in files.

use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::pnm::{PnmDecoder, PnmEncoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::colour::to_byte;
use crate::{ColourPicture, Picture};

/// The extensions of the formats that a grey picture can be written in.
pub(crate) const EXTENSIONS: &[&str] = &["pgm", "png", "jpg", "jpeg", "jfif", "pnm", "bmp"];

impl Picture {
    /// Reads the PGM, PNG, JPEG or BMP file that `flag` names, in grey and turned the way that it is
    /// shown.
    pub fn open(flag: &str, path: &Path) -> Result<Self> {
        let (size, image) = read(flag, path, "PGM")?;
        note_ignored_alpha(&image, path);
        Self::new(size, image.to_luma32f().into_raw())
    }

    /// Writes the file that `flag` names, with 8 bits for each texel, in the format of its extension.
    pub fn save(&self, flag: &str, path: &Path) -> Result<()> {
        let levels = self.texels.iter().copied().map(to_byte).collect();
        let [width, height] = self.size.map(|side| side as u32);
        let image = GrayImage::from_raw(width, height, levels)
            .context("a picture has a texel for each place")?;
        write(flag, path, &image.into(), EXTENSIONS, PnmSubtype::Graymap(SampleEncoding::Binary))
    }
}

impl ColourPicture {
    /// The extensions of the formats that it can be written in, for
    /// [`OutputFile::with_extension`](harness::OutputFile::with_extension).
    pub const EXTENSIONS: &[&str] = &["ppm", "png", "jpg", "jpeg", "jfif", "pnm", "bmp"];

    /// Reads the PPM, PNG, JPEG or BMP file that `flag` names, turned the way that it is shown.
    /// Every pixel is made opaque, with a note if one was not.
    pub fn open(flag: &str, path: &Path) -> Result<Self> {
        let (size, image) = read(flag, path, "PPM")?;
        note_ignored_alpha(&image, path);
        Self::from_rgb(size, &image.into_rgb8())
    }

    /// The same, but it keeps the file's alpha.
    pub fn open_with_alpha(flag: &str, path: &Path) -> Result<Self> {
        let (size, image) = read(flag, path, "PPM")?;
        Self::new(size, image.into_rgba8().as_chunks().0.to_vec())
    }

    /// Writes the file that `flag` names, in the format of its extension. Only PNG and BMP keep alpha.
    pub fn save(&self, flag: &str, path: &Path) -> Result<()> {
        let [width, height] = self.size().map(|side| side as u32);
        let image = RgbaImage::from_raw(width, height, self.pixels().as_flattened().to_vec())
            .context("a picture has a pixel for each place")?;
        let mut image = DynamicImage::from(image);
        let keeps_alpha =
            matches!(ImageFormat::from_path(path), Ok(ImageFormat::Png | ImageFormat::Bmp));
        if self.is_opaque() || !keeps_alpha {
            note_ignored_alpha(&image, path);
            image = image.into_rgb8().into();
        }
        write(flag, path, &image, Self::EXTENSIONS, PnmSubtype::Pixmap(SampleEncoding::Binary))
    }
}

/// The size and the pixels of the file that `flag` names. An error suggests `netpbm` among the formats.
fn read(flag: &str, path: &Path, netpbm: &str) -> Result<([usize; 2], DynamicImage)> {
    let image = decode(harness::read_file(flag, path)?).with_context(|| {
        let shown = path.display();
        format!("cannot use {shown}; give {flag} a whole {netpbm}, PNG, JPEG or BMP file")
    })?;
    Ok(([image.width() as usize, image.height() as usize], image))
}

/// Writes the file that `flag` names, if it has one of `extensions`. The first is that of `netpbm`.
fn write(
    flag: &str,
    path: &Path,
    image: &DynamicImage,
    extensions: &[&str],
    netpbm: PnmSubtype,
) -> Result<()> {
    let shown = path.display();
    let extension = path.extension().unwrap_or_default();
    ensure!(
        extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)),
        "cannot write {shown}; give {flag} a name that ends in .{}, .png, .jpg or .bmp",
        extensions[0]
    );
    let mut bytes = Cursor::new(Vec::new());
    match ImageFormat::from_path(path)? {
        ImageFormat::Pnm => {
            image.write_with_encoder(PnmEncoder::new(&mut bytes).with_subtype(netpbm))
        }
        format => image.write_to(&mut bytes, format),
    }
    .with_context(|| format!("cannot write {shown}; try a name that ends in .png"))?;
    harness::write_file(flag, path, bytes.into_inner())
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
    ensure!(image.width() > 0 && image.height() > 0, "it has no pixels");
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

fn note_ignored_alpha(image: &DynamicImage, path: &Path) {
    if image.has_alpha() && image.to_luma_alpha8().pixels().any(|pixel| pixel.0[1] < u8::MAX) {
        let shown = path.display();
        let _ = writeln!(io::stderr(), "note: the alpha (transparency) of {shown} is ignored");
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
        for (name, tolerance) in
            [("a.pgm", 0.002), ("a.PNG", 0.002), ("a.bmp", 0.002), ("a.jpg", 0.25)]
        {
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
    fn colours_come_back_from_each_format_and_half_a_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let scene = ColourPicture::test_scene([37, 21]);
        let exact = f64::INFINITY;
        for (name, psnr) in [("a.ppm", exact), ("a.png", exact), ("a.BMP", exact), ("a.jpg", 25.0)]
        {
            let path = folder.path().join(name);
            scene.save("--output", &path).unwrap();
            assert!(ColourPicture::open("--input", &path).unwrap().psnr(&scene) >= psnr, "{name}");

            let whole = std::fs::read(&path).unwrap();
            std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
            let error = ColourPicture::open("--input", &path).unwrap_err();
            assert!(error.to_string().contains("give --input a whole PPM"), "{name}");
        }
        let error = scene.save("--output", Path::new("a.pgm")).unwrap_err();
        assert!(error.to_string().contains(".ppm, .png, .jpg or .bmp"));
    }

    #[test]
    fn alpha_is_kept_where_the_format_has_it_and_the_reader_asks() {
        let folder = tempfile::tempdir().unwrap();
        let glass = ColourPicture::new([1, 1], vec![[1, 2, 3, 4]]).unwrap();
        for (name, alpha) in [("a.png", 4), ("a.bmp", 4), ("a.ppm", 255)] {
            let path = folder.path().join(name);
            glass.save("--output", &path).unwrap();
            let with_alpha = ColourPicture::open_with_alpha("--input", &path).unwrap();
            assert_eq!(with_alpha.pixels(), [[1, 2, 3, alpha]], "{name}");
            assert_eq!(ColourPicture::open("--input", &path).unwrap().pixels(), [[1, 2, 3, 255]]);
        }
    }

    #[test]
    fn grey_and_deep_files_open_in_colour() {
        let path = tempfile::NamedTempFile::new().unwrap();
        for (file, pixel) in
            [("P2 1 1 15 5\n", [85, 85, 85, 255]), ("P3 1 1 65535 65535 0 257\n", [255, 0, 1, 255])]
        {
            std::fs::write(&path, file).unwrap();
            assert_eq!(ColourPicture::open("--input", path.path()).unwrap().pixels(), [pixel]);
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
        assert!(error.to_string().contains(".pgm, .png, .jpg or .bmp"));
    }
}
