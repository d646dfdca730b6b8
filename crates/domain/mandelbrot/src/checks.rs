//! The counts and the picture against the host's.

use anyhow::ensure;
use harness::{Report, Result};
use kernels::{ESCAPE, Number, Plane};
use picture::ColourPicture;
use rayon::prelude::*;

use crate::region::Region;

/// Checks the first pass's counts, and the picture that `passes` passes have painted.
///
/// Points near the set's edge are chaotic, so only the very same arithmetic gives the same counts.
pub(crate) fn counts_and_picture<T: Number>(
    report: &mut Report,
    region: &Region,
    passes: u32,
    counts: &[u32],
    picture: &[[u8; 4]],
) {
    let [width, height] = region.pixels;
    let place = |i: usize| [(i % width) as u32, (i / width) as u32];
    let pixels = || (0..width * height).into_par_iter();
    let expected: Vec<u32> = pixels().map(|i| count(region.plane::<T>(0), place(i))).collect();
    report.check_each("counts", counts, |i| expected[i]);

    let mean_colour = |i: usize| {
        let (x, y) = (i % width, i / width);
        let neighbours = [
            (x > 0, i.wrapping_sub(1)),
            (x + 1 < width, i + 1),
            (y > 0, i.wrapping_sub(width)),
            (y + 1 < height, i + width),
        ];
        let is_edge =
            neighbours.iter().any(|&(exists, other)| exists && expected[other] != expected[i]);
        let mut sum = simt::Vec4::splat(0.0);
        for pass in 0..passes {
            let count =
                if is_edge { count(region.plane::<T>(pass), place(i)) } else { expected[i] };
            sum += kernels::colour(count, region.limit, region.hue);
        }
        (sum * (255.0 / passes as f32)).to_array()
    };
    let colours: Vec<_> = pixels().map(mean_colour).collect();
    report.check_each_close("the texture", picture.as_flattened(), |i| {
        (colours[i / 4][i % 4].into(), 0.6)
    });
}

/// The plain loop, with a test in each iteration.
fn count<T: Number>(plane: Plane<T>, pixel: [u32; 2]) -> u32 {
    let (start, c) = plane.start(pixel);
    let orbit = std::iter::successors(Some(start), |&z| Some(kernels::iterate(z, c)));
    orbit.take(plane.limit as usize).take_while(|[x, y]| x.is_within(*y, ESCAPE)).count() as u32
}

/// Points that escape soon are not chaotic, so there the formula in plain `f64` checks the arithmetic.
pub(crate) fn quick_escapes(report: &mut Report, region: &Region, counts: &[u32]) {
    const SOON: u32 = 8;
    let width = region.pixels[0];
    let mut verdicts = Vec::new();
    for (i, &actual) in counts.iter().enumerate() {
        let [mut x, mut y] = region.point([(i % width) as f64 + 0.5, (i / width) as f64 + 0.5]);
        let [cx, cy] = if region.is_julia { region.seed } else { [x, y] };
        let mut expected = 0;
        while expected < SOON && x * x + y * y < f64::from(ESCAPE) {
            (x, y) = (x * x - y * y + cx, 2.0 * x * y + cy);
            expected += 1;
        }
        // Rounding decides the count of a point that lands right on the circle.
        if expected < SOON.min(region.limit) {
            let is_near = actual.abs_diff(expected) <= 1;
            verdicts
                .push(is_near.then_some(()).ok_or_else(|| format!("is {actual}, not {expected}")));
        }
    }
    if verdicts.is_empty() {
        report.show(
            "no point here escapes soon, so only the kernels' own arithmetic checks the counts",
        );
    } else {
        report.check_all("quick escapes", verdicts);
    }
}

/// Programs differ in their colours and in which way is up, so this looks only where either has the set.
/// There both must have it, or else the same colour, as on an edge that several passes have smoothed.
pub(crate) fn same_set(
    report: &mut Report,
    region: &Region,
    counts: &[u32],
    picture: &[[u8; 4]],
    reference: &ColourPicture,
) -> Result<()> {
    let [width, height] = region.pixels;
    let share_that_differs = |is_flipped: bool| {
        let mut in_either = 0.0;
        let mut unlike = 0.0;
        for (i, &count) in counts.iter().enumerate() {
            let y = if is_flipped { height - 1 - i / width } else { i / width };
            let stored = reference.pixel(i % width, y);
            let is_in_ours = count == region.limit;
            let is_in_theirs = stored[..3] == [0; 3];
            let has_our_colour = stored[..3] == picture[i][..3];
            in_either += f64::from(is_in_ours || is_in_theirs);
            unlike += f64::from(is_in_ours != is_in_theirs && !has_our_colour);
        }
        unlike / in_either
    };
    let share = share_that_differs(false).min(share_that_differs(true));
    ensure!(
        !share.is_nan(),
        "neither --file nor this view has a point of the set\n  fix: compare a view that has some black"
    );
    report.check_close("the set's pixels unlike --file's", share, 0.0, 0.15);
    Ok(())
}
