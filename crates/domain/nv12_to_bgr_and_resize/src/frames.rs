//! The batch of NV12 frames: read from the user's file, or drawn.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness::{Gpu, count};
use kernels::{Bgr, Nv12};
use picture::ColourPicture;
use rayon::prelude::*;

use crate::{Colours, PITCHES, SIDES};

/// A grid has at most this many layers.
const MOST_FRAMES: usize = 65_535;

/// The flags that choose the frames.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// A file of raw NV12 frames, as from `ffmpeg -pix_fmt nv12 -f rawvideo` [default: a generated pan]
    #[arg(long, value_name = "FILE", requires_all = ["width", "height"])]
    input: Option<PathBuf>,

    /// The frames' width, an even number [default: 1920, or 256 on the CPU device]
    #[arg(long, value_parser = even_side)]
    width: Option<u32>,

    /// The frames' height, an even number [default: 1080, or 144 on the CPU device]
    #[arg(long, value_parser = even_side)]
    height: Option<u32>,

    /// The bytes from one row to the next, in the file and on the device [default: the width]
    #[arg(long, value_parser = count(PITCHES))]
    pitch: Option<u32>,

    /// Frames in the batch. A short file is repeated [default: all in the file, or 24, or 4 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_FRAMES))]
    batch: Option<usize>,
}

/// NV12 frames, end to end.
pub(crate) struct Frames {
    pub(crate) layout: Nv12,
    pub(crate) bytes: Vec<u8>,
}

impl Frames {
    pub(crate) fn count(&self) -> usize {
        self.bytes.len() / self.layout.frame_len()
    }
}

impl Source {
    /// The frames, if there is room for them and for results of the shape `to`.
    pub(crate) fn frames(&self, gpu: &Gpu, colours: Colours, to: Bgr) -> Result<Frames> {
        let width = self.width.unwrap_or(gpu.default_size(1920, 256));
        let height = self.height.unwrap_or(gpu.default_size(1080, 144));
        let layout = Nv12 { size: [width, height], pitch: self.pitch.unwrap_or(width) };
        ensure!(
            layout.pitch >= width,
            "a row of {width} does not fit a pitch of {}\n  fix: give --pitch {width} or more",
            layout.pitch
        );
        let file = self.input.as_deref().map(|path| read(path, layout)).transpose()?;
        let in_file = file.as_ref().map(Frames::count);
        let batch = self.batch.or(in_file).unwrap_or(gpu.default_size(24, 4));
        ensure!(
            batch <= MOST_FRAMES,
            "--input has {batch} frames\n  fix: give --batch {MOST_FRAMES} or less"
        );

        let large = Bgr { size: layout.size, pitch: width };
        let floats = large.frame_len() + 3 * to.frame_len();
        gpu.require_memory("--batch", batch, layout.frame_len() + floats * size_of::<f32>())?;
        let bytes = match file {
            Some(file) => {
                file.bytes.iter().copied().cycle().take(batch * layout.frame_len()).collect()
            }
            None => pan(layout, batch, colours),
        };
        Ok(Frames { layout, bytes })
    }
}

fn read(path: &Path, layout: Nv12) -> Result<Frames> {
    let bytes = harness::read_file("--input", path)?;
    ensure!(
        !bytes.is_empty() && bytes.len().is_multiple_of(layout.frame_len()),
        "{} has {} bytes, which is no whole number of frames of {} bytes\n  \
         fix: give the --width, --height and --pitch that it was written with",
        path.display(),
        bytes.len(),
        layout.frame_len()
    );
    Ok(Frames { layout, bytes })
}

/// A landscape that scrolls, so that the frames differ. The padding of each row is white.
fn pan(layout: Nv12, batch: usize, colours: Colours) -> Vec<u8> {
    let size @ [width, height] = layout.size.map(|side| side as usize);
    let scene = ColourPicture::test_scene(size);
    let encoded: Vec<[u8; 3]> =
        scene.pixels().par_iter().map(|&rgba| colours.encode(rgba)).collect();

    let mut bytes = vec![u8::MAX; batch * layout.frame_len()];
    bytes.par_chunks_mut(layout.frame_len()).enumerate().for_each(|(index, frame)| {
        let shift = index * width.div_ceil(batch);
        let pixel = |x: usize, y: usize| encoded[y * width + (x + shift) % width];
        for (y, row) in frame.chunks_mut(layout.pitch as usize).enumerate() {
            for (x, byte) in row[..width].iter_mut().enumerate() {
                *byte = match y.checked_sub(height) {
                    None => pixel(x, y)[0],
                    Some(pair_row) => pixel(x - x % 2, 2 * pair_row)[1 + x % 2],
                };
            }
        }
    });
    bytes
}

fn even_side(text: &str) -> Result<u32, String> {
    let side = count(SIDES)(text).ok().filter(|side| side.is_multiple_of(2));
    side.ok_or_else(|| format!("give an even number from 2 to {}, as NV12 needs", SIDES.end()))
}
