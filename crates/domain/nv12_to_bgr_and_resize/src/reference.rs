//! Each element of each frame, in `f64`, from the standards' definitions. There is a verdict for each row.

use harness::Report;
use rayon::prelude::*;

use crate::frames::Frames;
use crate::{Colours, Job};

/// What rounding to `f32` can do to a level from 0 to 255.
const TOLERANCE: f64 = 1e-3;

/// For each pixel along an axis of the result, the two source pixels and their weights.
type Weights = Vec<[(usize, f64); 2]>;

/// Each byte must be the nearest to the exact blend.
pub(crate) fn check_resized_nv12(
    report: &mut Report,
    large: &Frames,
    small: &Frames,
    blends: bool,
) {
    let (from, to) = (large.layout, small.layout);
    let axes = |lasts: [u32; 2]| {
        [0, 1].map(|axis| weights(to.size[axis], from.size[axis], lasts[axis], blends))
    };
    let luma = axes(from.size);
    let chroma = axes(from.pairs());
    let [width, height] = to.size.map(|side| side as usize);
    let rows_in_frame = to.frame_len() / to.pitch as usize;

    let check_row = |(index, row): (usize, &[u8])| {
        let (frame, y) = (index / rows_in_frame, index % rows_in_frame);
        let expected = |x: usize| match y.checked_sub(height) {
            None => blend(&luma, [x, y], |place| yuv(large, frame, place))[0],
            Some(y) => {
                blend(&chroma, [x / 2, y], |[x, y]| yuv(large, frame, [2 * x, 2 * y]))[1 + x % 2]
            }
        };
        let bytes = if y < height { &row[..width] } else { row };
        let mut levels = bytes.iter().enumerate();
        levels.try_for_each(|(x, &byte)| close(x, byte.into(), expected(x), 0.5 + TOLERANCE))
    };
    let rows = small.bytes.par_chunks(to.pitch as usize).enumerate();
    report.check_all("rows of resized NV12", rows.map(check_row).collect::<Vec<_>>());
}

/// `result` must be `frames`, converted and then resized, and its padding must be untouched.
pub(crate) fn check_bgr(
    report: &mut Report,
    name: &str,
    frames: &Frames,
    colours: Colours,
    job: &Job,
    result: &[f32],
) {
    let from = frames.layout.size;
    let axes = [0, 1].map(|axis| weights(job.to.size[axis], from[axis], from[axis], job.blends));
    let [width, height] = job.to.size.map(|side| side as usize);
    let pitch = job.to.pitch as usize;

    let check_row = |index: usize| {
        let (frame, y) = (index / height, index % height);
        let rows =
            [0, 1, 2].map(|plane| &result[((3 * frame + plane) * height + y) * pitch..][..pitch]);
        for x in 0..width {
            let expected = blend(&axes, [x, y], |place| decode(colours, yuv(frames, frame, place)));
            for (row, expected) in rows.iter().zip(expected) {
                close(x, row[x].into(), expected, TOLERANCE)?;
            }
        }
        let is_untouched =
            rows.iter().flat_map(|row| &row[width..]).all(|padding| padding.is_nan());
        if is_untouched { Ok(()) } else { Err("has something in its padding".to_owned()) }
    };
    let verdicts: Vec<_> = (0..job.batch * height).into_par_iter().map(check_row).collect();
    report.check_all(format!("rows of {name}"), verdicts);
}

fn close(x: usize, actual: f64, expected: f64, tolerance: f64) -> Result<(), String> {
    if (actual - expected).abs() <= tolerance {
        return Ok(());
    }
    Err(format!("has {actual} in column {x}, not {expected:.4}"))
}

/// For an axis that is stretched from `from` pixels to `to`. The source ends after `len`.
fn weights(to: u32, from: u32, len: u32, blends: bool) -> Weights {
    let last = f64::from(len - 1);
    let around = |at: u32| {
        let centre = (f64::from(at) + 0.5) * f64::from(from) / f64::from(to);
        let place = if blends { centre - 0.5 } else { centre.floor() }.clamp(0.0, last);
        [(place.floor() as usize, 1.0 - place.fract()), (place.ceil() as usize, place.fract())]
    };
    (0..to).map(around).collect()
}

fn blend(
    axes: &[Weights; 2],
    [x, y]: [usize; 2],
    read: impl Fn([usize; 2]) -> [f64; 3],
) -> [f64; 3] {
    let mut sums = [0.0; 3];
    for (row, row_weight) in axes[1][y] {
        for (column, column_weight) in axes[0][x] {
            for (sum, level) in sums.iter_mut().zip(read([column, row])) {
                *sum += row_weight * column_weight * level;
            }
        }
    }
    sums
}

fn yuv(frames: &Frames, frame: usize, [x, y]: [usize; 2]) -> [f64; 3] {
    let pitch = frames.layout.pitch as usize;
    let bytes = &frames.bytes[frame * frames.layout.frame_len()..];
    let (luma, chroma) = bytes.split_at(pitch * frames.layout.size[1] as usize);
    let pair = y / 2 * pitch + x - x % 2;
    [luma[y * pitch + x].into(), chroma[pair].into(), chroma[pair + 1].into()]
}

/// Chroma is the difference of blue and of red from luma. Green is what is left of luma without those.
fn decode(colours: Colours, [y, u, v]: [f64; 3]) -> [f64; 3] {
    let [of_blue, of_green, of_red] = colours.weights();
    let [black, luma_steps, chroma_steps] = colours.range();
    let luma = (y - black) / luma_steps;
    let blue = luma + (u - 128.0) / chroma_steps * (2.0 - 2.0 * of_blue);
    let red = luma + (v - 128.0) / chroma_steps * (2.0 - 2.0 * of_red);
    let green = (luma - of_blue * blue - of_red * red) / of_green;
    [blue, green, red].map(|level| 255.0 * level.clamp(0.0, 1.0))
}
