//! Holds each new file against one that the host encodes with the same settings.
//!
//! Two encoders round differently, so their pixels differ. What they lose does not: in each tile, and
//! in each of luma and chroma, nvJPEG's file must be about as close to the source as the host's is.

use cuda_libraries::nvjpeg::{Format, Settings, Subsampling};
use harness::{Report, Result};
use jpeg_trial::{Header, Reference, Source};

/// The height of a tile in pixels, and its least width.
const TILE: usize = 16;

/// The levels that may be lost besides, in decoding the source and in converting its colours.
const ROUNDING: f64 = 2.0;

/// What was found about one new file.
pub(crate) struct Finding {
    name: String,
    header: Result<(), String>,
    tiles: Result<(), String>,
    /// The old file's and the new one's.
    bytes: [usize; 2],
    /// The peak signal-to-noise ratio of its luma, in decibels.
    psnr: f64,
}

impl Finding {
    /// Examines the `file` that was made from `source` by way of `format`.
    pub(crate) fn of(
        source: &Source,
        format: Format,
        settings: Settings,
        file: &[u8],
    ) -> Result<Self> {
        let mut original = Reference::decode(&source.bytes)?;
        if format != Format::Yuv {
            original.clamp_to_rgb();
        }
        let peer = Reference::decode(&original.encode(settings.quality, settings.subsampling)?)?;
        let name = source.name();
        let bytes = [source.bytes.len(), file.len()];

        let new = Reference::decode(file).map_err(|error| format!("does not decode: {error:#}"));
        let new = new.and_then(|new| compare_headers(&new.header, &peer.header).map(|()| new));
        Ok(match new {
            Ok(new) => {
                let tiles = compare_tiles(&original, &new, &peer);
                let all = 0..original.pixels.len();
                let psnr = 20.0 * (255.0 / rms_error(&original, &new, 0, all)).log10();
                Self { name, header: Ok(()), tiles, bytes, psnr }
            }
            Err(problem) => {
                let tiles = Err("cannot be compared".into());
                Self { name, header: Err(problem), tiles, bytes, psnr: f64::NAN }
            }
        })
    }
}

/// Makes the checks, with an element for each file, and shows a table of the files.
pub(crate) fn report(report: &mut Report, findings: &[Finding]) {
    let named = |name: &str, verdict: &Result<(), String>| {
        verdict.clone().map_err(|problem| format!("({name}) {problem}"))
    };
    report.check_all("headers", findings.iter().map(|file| named(&file.name, &file.header)));
    report.check_all("pixels", findings.iter().map(|file| named(&file.name, &file.tiles)));

    let row = |Finding { name, bytes: [before, after], psnr, .. }: &Finding| {
        [name.clone(), before.to_string(), after.to_string(), format!("{psnr:.1}")]
    };
    report.table(["file", "bytes before", "after", "PSNR, dB"], findings.iter().map(row));
}

fn compare_headers(new: &Header, peer: &Header) -> Result<(), String> {
    if (new.size, new.subsampling) != (peer.size, peer.subsampling) {
        let describe = |Header { size: [width, height], subsampling, .. }: &Header| {
            format!("{width} x {height} in {subsampling}")
        };
        return Err(format!("is {}, not {}", describe(new), describe(peer)));
    }
    // Two programs may round a table's steps differently when they scale it.
    let mut steps = new.tables.iter().flatten().zip(peer.tables.iter().flatten());
    match steps.find(|(ours, theirs)| ours.abs_diff(**theirs) > 1) {
        Some((ours, theirs)) => {
            Err(format!("has a step of {ours} where that quality has {theirs}"))
        }
        None => Ok(()),
    }
}

fn compare_tiles(original: &Reference, new: &Reference, peer: &Reference) -> Result<(), String> {
    let [width, height] = original.header.size.map(usize::from);
    let channels = if new.header.subsampling == Subsampling::Grey { 1 } else { 3 };
    // A tile has whole blocks of chroma, since two encoders may put a block's loss in different places.
    let across = new.header.subsampling.factors().map_or(1, |[across, _]| across);
    let tile_width = TILE.max(8 * across);
    for top in (0..height).step_by(TILE) {
        for left in (0..width).step_by(tile_width) {
            let rows = top..height.min(top + TILE);
            let columns = left..width.min(left + tile_width);
            let tile = rows.flat_map(|y| columns.clone().map(move |x| y * width + x));
            // At the edge a tile has fewer pixels, over which chance evens out less.
            let chance = 0.25 * ((tile_width * TILE) as f64 / tile.clone().count() as f64).sqrt();
            for channel in 0..channels {
                let error = rms_error(original, new, channel, tile.clone());
                let expected = rms_error(original, peer, channel, tile.clone());
                if error > (1.0 + chance) * expected + ROUNDING {
                    return Err(format!(
                        "is off by {error:.1} in channel {channel} of the tile at ({left}, {top}), and the host's by {expected:.1}"
                    ));
                }
            }
        }
    }
    Ok(())
}

/// The root mean square of the differences in one channel of these pixels.
fn rms_error(
    a: &Reference,
    b: &Reference,
    channel: usize,
    pixels: impl Iterator<Item = usize>,
) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for index in pixels {
        sum += f64::from(a.pixels[index][channel].abs_diff(b.pixels[index][channel])).powi(2);
        count += 1.0;
    }
    (sum / count).sqrt()
}

#[test]
fn a_wrong_setting_a_damaged_tile_and_a_cut_file_are_noticed() {
    let source = jpeg_trial::generated(8).remove(2);
    let settings =
        Settings { quality: 90, subsampling: Subsampling::S444, optimizes_huffman: false };
    let failed = |file: &[u8]| {
        let finding = Finding::of(&source, Format::Yuv, settings, file).unwrap();
        harness::testing::failed_checks(|checks| report(checks, &[finding]))
    };
    let original = Reference::decode(&source.bytes).unwrap();
    let right = original.encode(90, Subsampling::S444).unwrap();
    assert!(failed(&right).is_empty());

    let both = ["headers", "pixels"];
    assert_eq!(failed(&original.encode(85, Subsampling::S444).unwrap()), both);
    assert_eq!(failed(&original.encode(90, Subsampling::S422).unwrap()), both);
    assert_eq!(failed(&right[..right.len() - 200]), both);
    for channel in 0..3 {
        let mut damaged = original.clone();
        damaged.pixels.last_mut().unwrap()[channel] ^= 128;
        assert_eq!(failed(&damaged.encode(90, Subsampling::S444).unwrap()), ["pixels"]);
    }
}
