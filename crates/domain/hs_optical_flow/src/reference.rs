//! Checks each stage on each level, in `f64`, from the input that the GPU's stage had.
//!
//! A texture blends with 8-bit weights, and the later stages magnify that. So a whole solution on the
//! host would agree only loosely, and would hide a small mistake.

use cust::prelude::*;
use harness::texture::{Edge, Filter};
use harness::{Report, Result};
use kernels::{Derivatives, Flow};
use picture::Model;
use rayon::prelude::*;

use crate::pyramid::Level;
use crate::solver::Settings;

type Verdict = Result<(), String>;

const EPSILON: f64 = f32::EPSILON as f64;

/// A level, on the host.
struct Snapshot {
    size: [usize; 2],
    frames: [Vec<f32>; 2],
    guess: Vec<[f64; 2]>,
    before: Vec<[f64; 2]>,
    warped: Vec<f32>,
    derivatives: Vec<[f64; 3]>,
    flow: Vec<[f64; 2]>,
}

/// It also gives the verdict on each pixel of the final flow.
pub(crate) fn check_stages(
    report: &mut Report,
    pyramid: &[Level],
    settings: Settings,
) -> Result<Vec<Verdict>> {
    let levels = pyramid.iter().map(download).collect::<Result<Vec<_>>>()?;
    if levels.len() > 1 {
        let pairs = || levels.iter().zip(&levels[1..]);
        report.check_all("downscale", pairs().flat_map(|(fine, coarse)| downscale(fine, coarse)));
        report.check_all("upscale", pairs().flat_map(|(fine, coarse)| upscale(fine, coarse)));
    }
    report.check_all("warp", levels.iter().flat_map(warp));
    report.check_all("derivatives", levels.iter().flat_map(derivatives));

    let finest = jacobi(&levels[0], settings);
    let coarser = levels[1..].iter().flat_map(|level| jacobi(level, settings));
    report.check_all("one step in a launch", finest.iter().cloned().chain(coarser));
    Ok(finest)
}

/// A second solution is right where it is the same as the first, and the first was right.
pub(crate) fn check_same(
    report: &mut Report,
    second: &[Flow],
    first: &[Flow],
    of_first: Vec<Verdict>,
) {
    let verdicts = second.iter().zip(first).zip(of_first).map(|((second, first), verdict)| {
        if second == first { verdict } else { Err(format!("is {second:?}, not {first:?}")) }
    });
    report.check_all("several steps in a launch", verdicts);
}

fn download(level: &Level) -> Result<Snapshot> {
    let field = |buffer: &DeviceBuffer<Flow>| -> Result<Vec<[f64; 2]>> {
        let widen = |moved: Flow| moved.to_array().map(f64::from);
        Ok(buffer.as_host_vec()?.into_iter().map(widen).collect())
    };
    let widen = |Derivatives { x, y, t }| [x, y, t].map(f64::from);
    Ok(Snapshot {
        size: level.size,
        frames: [level.first.to_vec()?, level.second.to_vec()?],
        guess: field(&level.guess)?,
        before: field(&level.before)?,
        warped: level.warped.to_vec()?,
        derivatives: level.derivatives.as_host_vec()?.into_iter().map(widen).collect(),
        flow: field(&level.flow)?,
    })
}

impl Snapshot {
    /// A verdict for each index and its column and row.
    fn each_pixel(&self, check: impl Fn(usize, [usize; 2]) -> Verdict + Sync) -> Vec<Verdict> {
        let [width, height] = self.size;
        (0..width * height).into_par_iter().map(|i| check(i, [i % width, i / width])).collect()
    }

    fn normalized(&self, pixel: [usize; 2], shift: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] as f64 + 0.5 + shift[axis]) / self.size[axis] as f64)
    }

    /// Whether a texture of one of the frames may give `level` at `place`.
    fn check_read(&self, frame: usize, place: [f64; 2], level: f32) -> Verdict {
        let model = Model::new(self.size, &self.frames[frame], Filter::Linear, Edge::Mirror);
        let reading = model.read(place)[0];
        if reading.allows(level) { Ok(()) } else { Err(format!("is {level}, not {reading}")) }
    }
}

fn close<const N: usize>(actual: [f64; N], expected: [f64; N], tolerance: f64) -> Verdict {
    let is_close = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    if is_close && tolerance.is_finite() {
        return Ok(());
    }
    Err(format!("is {actual:?}, not within {tolerance:.1e} of {expected:?}"))
}

fn largest(field: &[[f64; 2]]) -> f64 {
    field.as_flattened().iter().map(|value| value.abs()).fold(0.0, f64::max)
}

fn downscale(fine: &Snapshot, coarse: &Snapshot) -> Vec<Verdict> {
    coarse.each_pixel(|i, pixel| {
        let place = coarse.normalized(pixel, [0.0; 2]);
        (0..2).try_for_each(|frame| fine.check_read(frame, place, coarse.frames[frame][i]))
    })
}

/// Each coarse pixel's weight falls from 1 at its own centre to 0 at its neighbours'.
fn upscale(fine: &Snapshot, coarse: &Snapshot) -> Vec<Verdict> {
    fine.each_pixel(|i, pixel| {
        let centre = fine.normalized(pixel, [0.0; 2]);
        let side = coarse.size.map(|side| side as f64);
        let [x, y] =
            [0, 1].map(|axis| (centre[axis] * side[axis] - 0.5).clamp(0.0, side[axis] - 1.0));
        let mut expected = [0.0; 2];
        let mut around = Vec::new();
        for row in y.floor() as usize..=y.ceil() as usize {
            for column in x.floor() as usize..=x.ceil() as usize {
                let weight = (1.0 - (column as f64 - x).abs()) * (1.0 - (row as f64 - y).abs());
                let flow = coarse.flow[row * coarse.size[0] + column];
                around.push(flow);
                for axis in 0..2 {
                    expected[axis] += weight * flow[axis] * fine.size[axis] as f64 / side[axis];
                }
            }
        }
        // The place is rounded in proportion to its coordinates, and the weights with it.
        close(fine.guess[i], expected, 16.0 * EPSILON * (1.0 + x + y) * (1.0 + largest(&around)))
    })
}

fn warp(level: &Snapshot) -> Vec<Verdict> {
    level.each_pixel(|i, pixel| {
        // Mirrored copies repeat with a period of 2.
        let place = level.normalized(pixel, level.before[i]).map(|at| at.rem_euclid(2.0));
        level.check_read(1, place, level.warped[i])
    })
}

fn derivatives(level: &Snapshot) -> Vec<Verdict> {
    const STENCIL: [(isize, f64); 4] = [(-2, 1.0), (-1, -8.0), (1, 8.0), (2, -1.0)];
    let reflected = |at: usize, by: isize, side: usize| {
        let at = (at as isize + by).rem_euclid(2 * side as isize) as usize;
        at.min(2 * side - 1 - at)
    };
    let [width, height] = level.size;
    let mean = |i: usize| f64::from(level.frames[0][i]).midpoint(level.warped[i].into());
    level.each_pixel(|i, [x, y]| {
        let mut expected = [0.0, 0.0, f64::from(level.warped[i]) - f64::from(level.frames[0][i])];
        for (by, weight) in STENCIL {
            expected[0] += weight / 12.0 * mean(y * width + reflected(x, by, width));
            expected[1] += weight / 12.0 * mean(reflected(y, by, height) * width + x);
        }
        let [u, v] = level.before[i];
        expected[2] -= expected[0] * u + expected[1] * v;
        close(level.derivatives[i], expected, 8.0 * EPSILON * (1.0 + u.abs() + v.abs()))
    })
}

/// Each step solves a pixel's 2 × 2 system by Cramer's rule.
fn jacobi(level: &Snapshot, settings: Settings) -> Vec<Verdict> {
    let [width, height] = level.size;
    let alpha = f64::from(settings.alpha);
    let mut old = level.before.clone();
    let mut new = old.clone();
    for _ in 0..settings.iterations {
        new.par_chunks_mut(width).with_min_len(16).enumerate().for_each(|(y, row)| {
            let [above, own, below] =
                [y.saturating_sub(1), y, (y + 1).min(height - 1)].map(|y| &old[y * width..]);
            for (x, flow) in row.iter_mut().enumerate() {
                let (left, right) = (own[x.saturating_sub(1)], own[(x + 1).min(width - 1)]);
                let [dx, dy, dt] = level.derivatives[y * width + x];
                let p = alpha * (left[0] + right[0] + above[x][0] + below[x][0]) / 4.0 - dx * dt;
                let q = alpha * (left[1] + right[1] + above[x][1] + below[x][1]) / 4.0 - dy * dt;
                let [xx, xy, yy] = [alpha + dx * dx, dx * dy, alpha + dy * dy];
                let determinant = xx * yy - xy * xy;
                *flow = [(p * yy - q * xy) / determinant, (q * xx - p * xy) / determinant];
            }
        });
        std::mem::swap(&mut old, &mut new);
    }
    // No step magnifies an error, so at worst the roundings of all steps add up.
    let tolerance = 8.0 * EPSILON * f64::from(settings.iterations) * largest(&old) + 1e-12;
    level.each_pixel(|i, _| close(level.flow[i], old[i], tolerance))
}
