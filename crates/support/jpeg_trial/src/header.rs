//! The segments that come before a JPEG file's pixels.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use cuda_libraries::nvjpeg::{Format, Layout, Subsampling};
use image::metadata::Orientation;

// The markers that segments start with.
const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const SCAN: u8 = 0xda;
const TABLES: u8 = 0xdb;
const JFIF: u8 = 0xe0;
const EXIF: u8 = 0xe1;
const COLOUR_PROFILE: u8 = 0xe2;
const ADOBE: u8 = 0xee;

/// What a file says of itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    /// The width and the height, as stored.
    pub size: [u16; 2],
    /// That of its chroma.
    pub subsampling: Subsampling,
    /// Whether its coefficients come in several passes.
    pub is_progressive: bool,
    /// Whether its components are red, green and blue, and not luma and chroma.
    pub is_rgb: bool,
    /// Each component's quantisation table, as stored.
    pub tables: Vec<Vec<u8>>,
    /// How a viewer should turn it.
    pub orientation: Orientation,
}

impl Header {
    /// Reads the header of a file of a kind that nvJPEG decodes.
    pub fn read(file: &[u8]) -> Result<Self> {
        ensure!(file.starts_with(&[0xff, 0xd8]), "it is not a JPEG file");
        let mut frame = None;
        let mut tables = BTreeMap::new();
        let mut orientation = None;
        let mut is_rgb = false;
        for (marker, body) in segments(file) {
            match marker {
                BASELINE_FRAME..=PROGRESSIVE_FRAME => frame = Some((marker, body)),
                0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf => {
                    bail!("it is lossless, hierarchical or arithmetic-coded")
                }
                TABLES => tables.extend(numbered_tables(body)),
                EXIF => {
                    let exif = body.strip_prefix(b"Exif\0\0");
                    orientation = orientation.or(exif.and_then(Orientation::from_exif_chunk));
                }
                ADOBE => is_rgb |= body.starts_with(b"Adobe") && body.get(11) == Some(&0),
                _ => {}
            }
        }

        let Some((marker, [bits, h1, h0, w1, w0, _, components @ ..])) = frame else {
            bail!("its header is cut short or damaged")
        };
        ensure!(*bits == 8, "it has {bits} bits for each sample, and not 8");
        // Each component has a name, its sampling factors, and the number of its table.
        let components = components.as_chunks::<3>().0;
        let table = |[_, _, number]: &[u8; 3]| tables.get(number).map(|table| table.to_vec());
        Ok(Self {
            size: [u16::from_be_bytes([*w1, *w0]), u16::from_be_bytes([*h1, *h0])],
            subsampling: subsampling_of(components)?,
            is_progressive: marker == PROGRESSIVE_FRAME,
            is_rgb: components.len() == 3 && (is_rgb || components[0][0] == b'R'),
            tables: components
                .iter()
                .map(table)
                .collect::<Option<_>>()
                .context("a table is missing")?,
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
        })
    }

    /// How the file lies in a buffer, once it is decoded to `format`.
    pub fn layout(&self, format: Format) -> Layout {
        Layout { size: self.size, format, subsampling: self.subsampling }
    }
}

fn subsampling_of(components: &[[u8; 3]]) -> Result<Subsampling> {
    let [luma, blue, red] = match components {
        [_] => return Ok(Subsampling::Grey),
        [luma, blue, red] => {
            [luma, blue, red].map(|[_, both, _]| [both >> 4, both & 15].map(usize::from))
        }
        [_, _, _, _] => bail!("it is in CMYK, and not in RGB or grey"),
        _ => bail!("it has {} components, and not 1 or 3", components.len()),
    };
    let fits =
        |[across, down]: [usize; 2]| blue == red && luma == [across * blue[0], down * blue[1]];
    let found = Subsampling::ALL.into_iter().find(|known| known.factors().is_some_and(fits));
    found.context("its chroma subsampling is none that nvJPEG has")
}

fn numbered_tables(mut rest: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let kind = *rest.split_off_first()?;
        let len = if kind < 16 { 64 } else { 128 };
        Some((kind & 15, rest.split_off(..len)?))
    })
}

/// The marker and the body of each whole segment before the first scan.
fn segments(file: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = file.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        // Bytes of padding may come before a marker.
        let start = rest.windows(2).position(|pair| matches!(pair, [0xff, 0x01..=0xfe]))?;
        let &[_, marker, high, low] = rest[start..].first_chunk()?;
        let end = start + 2 + usize::from(u16::from_be_bytes([high, low]));
        let body = rest.get(start + 4..end)?;
        rest = &rest[end..];
        (marker != SCAN).then_some((marker, body))
    })
}

/// `file` with the Exif data and the colour profile of `source`, which an encoder knows nothing of.
/// Without them a photograph could lie on its side, or change its colours.
pub fn with_metadata_of(source: &[u8], file: &[u8]) -> Vec<u8> {
    let jfif = segments(file).next().filter(|&(marker, _)| marker == JFIF);
    let (start, rest) = file.split_at(jfif.map_or(2, |(_, body)| 6 + body.len()));
    let mut joined = start.to_vec();
    for (marker, body) in segments(source) {
        if marker == EXIF || marker == COLOUR_PROFILE && body.starts_with(b"ICC_PROFILE") {
            joined.extend([0xff, marker]);
            joined.extend((body.len() as u16 + 2).to_be_bytes());
            joined.extend(body);
        }
    }
    joined.extend(rest);
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Reference, generated};

    #[test]
    fn the_generated_files_have_every_subsampling() {
        let headers = Vec::from_iter(generated(32).into_iter().map(|source| source.header));
        assert!(headers.iter().any(|header| header.is_progressive));
        for subsampling in Subsampling::ALL {
            assert!(headers.iter().any(|header| header.subsampling == subsampling));
        }
    }

    #[test]
    fn no_cut_or_changed_byte_makes_the_reader_panic() {
        let file = generated(32).remove(0).bytes;
        assert!(Header::read(&file[..20]).is_err());
        for at in 0..400 {
            let _ = Header::read(&file[..at]);
            for byte in [0, 1, 0xff] {
                let _ = Header::read(&[&file[..at], &[byte], &file[at + 1..]].concat());
            }
        }
    }

    #[test]
    fn a_new_file_is_turned_as_its_source_was() {
        let file = generated(32).remove(0).bytes;
        let exif = b"\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let joined = with_metadata_of(exif, &file);
        assert_eq!(Header::read(&joined).unwrap().orientation, Orientation::Rotate90);
        assert!(Reference::decode(&joined).is_ok());
    }
}
