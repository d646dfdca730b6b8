//! Canny's detector on the host.
//!
//! Its last step is hysteresis: a weak edge is kept only if it leads to a strong one. NPP 13.0 keeps
//! every weak edge. The check takes either, for the whole picture, and the report says which it was.

use std::f64::consts::FRAC_PI_4;

use harness::{Report, Unit};
use npp_trial::{Grey, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Too flat, or beside a steeper pixel.
    Plain,
    /// A strong edge, or a weak one that leads to a strong one.
    Edge,
    /// A weak edge that leads to none.
    Stray,
    /// Its gradient is so nearly between two directions that rounding decides.
    Unsure,
}

/// Checks each pixel of `edges`, which were found in `grey` with a low and a high threshold.
pub(crate) fn check(report: &mut Report, grey: &Grey, thresholds: [i16; 2], edges: &[u8]) {
    let kinds = classify(grey, thresholds);
    let levels_of = |wanted| {
        let pixels = kinds.pixels.iter().zip(edges);
        pixels.filter(move |&(&kind, _)| kind == wanted).map(|(_, &level)| level)
    };
    let strays = levels_of(Kind::Stray).count();
    let kept_strays = levels_of(Kind::Stray).filter(|&level| level == 255).count();
    let keeps_strays = 2 * kept_strays > strays;

    let expected = kinds.pixels.iter().zip(edges).map(|(kind, &found)| match kind {
        Kind::Plain => false,
        Kind::Edge => true,
        Kind::Stray => keeps_strays,
        Kind::Unsure => found == 255,
    });
    let pixels = expected.map(|is_edge| if is_edge { 255 } else { 0 }).collect();
    Grey { size: grey.size, pixels }.check(report, "edges", edges);

    let mut count = |name, pixels: usize| report.measure(name, pixels as f64, Unit::Count);
    count("edge pixels", edges.iter().filter(|&&level| level == 255).count());
    count("weak pixels with no strong edge", strays);
    count("of those, kept by NPP", kept_strays);
}

fn classify(grey: &Grey, [low, high]: [i16; 2]) -> Grid<Kind> {
    let lengths = Grid::from_fn(grey.size, |x, y| {
        let [right, down] = sobel(grey, x, y);
        (right * right + down * down).isqrt() as i16
    });

    // Non-maximum suppression: a ridge is at least as steep as both neighbours along its gradient.
    let mut kinds = Grid::from_fn(grey.size, |x, y| {
        let length = lengths.at(x, y);
        if length < low {
            return Kind::Plain;
        }
        let [right, down] = sobel(grey, x, y).map(f64::from);
        let is_ridge = |angle: f64| {
            let direction = ((angle / FRAC_PI_4).round() as i32).rem_euclid(4);
            let (dx, dy) = [(1, 0), (1, 1), (0, 1), (-1, 1)][direction as usize];
            length >= lengths.at(x + dx, y + dy) && length >= lengths.at(x - dx, y - dy)
        };
        match [-1e-5, 1e-5].map(|error| is_ridge(down.atan2(right) + error)) {
            [true, true] => Kind::Stray,
            [false, false] => Kind::Plain,
            _ => Kind::Unsure,
        }
    });

    // Hysteresis: follow the ridges from each strong pixel.
    let is_strong = |&index: &usize| lengths.pixels[index] >= high;
    let mut open = Vec::from_iter((0..kinds.pixels.len()).filter(is_strong));
    while let Some(index) = open.pop() {
        if kinds.pixels[index] == Kind::Stray {
            kinds.pixels[index] = Kind::Edge;
            open.extend(kinds.neighbours(index));
        }
    }
    kinds
}

/// How fast the level rises to the right, and downwards.
fn sobel(grey: &Grey, x: isize, y: isize) -> [i32; 2] {
    let level = |dx, dy| i32::from(grey.at(x + dx, y + dy));
    let column = |dx| level(dx, -1) + 2 * level(dx, 0) + level(dx, 1);
    let row = |dy| level(-1, dy) + 2 * level(0, dy) + level(1, dy);
    [column(1) - column(-1), row(1) - row(-1)]
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};

    use super::*;

    const THRESHOLDS: [i16; 2] = [72, 256];

    /// A step after column 2 that is strong only at the top, and a weak one after column 8.
    fn steps() -> Grey {
        Grey::from_fn([12, 20], |x, y| match x {
            0..=2 => 2 * y as u8,
            3..=8 => 70,
            _ => 95,
        })
    }

    fn edges(columns: &[isize]) -> Vec<u8> {
        Grey::from_fn([12, 20], |x, _| if columns.contains(&x) { 255 } else { 0 }).pixels
    }

    #[test]
    fn only_a_weak_edge_that_leads_to_a_strong_one_is_an_edge() {
        let kinds = classify(&steps(), THRESHOLDS);
        let in_row = |x| kinds.at(x, 15);
        assert_eq!(
            [1, 2, 5, 8, 9].map(in_row),
            [Kind::Plain, Kind::Edge, Kind::Plain, Kind::Stray, Kind::Stray]
        );
    }

    #[test]
    fn strays_are_all_kept_or_all_dropped() {
        let grey = Grey::from_fn([12, 20], |x, _| [0, 70, 70, 95][x as usize / 3]);
        let check = |report: &mut Report, edges: &[u8]| check(report, &grey, THRESHOLDS, edges);
        checks_notice(&edges(&[2, 3]), |level| !level, check);
        checks_notice(&edges(&[2, 3, 8, 9]), |level| !level, check);
        for wrong in [&[2, 3, 8][..], &[8, 9], &[2, 8, 9]] {
            assert_eq!(failed_checks(|report| check(report, &edges(wrong))), ["edges"]);
        }
    }
}
