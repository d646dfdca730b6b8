//! Holds a watershed to its definition.
//!
//! Water runs to a lowest neighbour, and hollows of different depths are in different segments. Those
//! two rules fix the basins, but for what each implementation decides in its own way: ties, level ground,
//! and whether touching basins of one depth are joined.

use std::collections::{HashMap, HashSet};

use harness::{Report, Unit};
use npp_trial::{Grey, Grid};

/// Checks the `labels` and the levels of the `segments` that were found in `heights`.
pub(crate) fn segments(
    report: &mut Report,
    name: &str,
    heights: &Grey,
    labels: &Grid<u32>,
    segments: &Grey,
) {
    let hollows = hollows(heights);
    let judge_label = |index: usize| {
        let label = labels.pixels[index];
        if hollows[index].is_some_and(|first| labels.pixels[first as usize] != label) {
            return Err(format!("is {label}, and the rest of its hollow has another"));
        }
        match drains_alike(heights, &labels.pixels, index) {
            true => Ok(()),
            false => Err(format!("is {label}, which none of its lowest neighbours has")),
        }
    };
    report.check_all(format!("{name}: labels"), (0..heights.pixels.len()).map(judge_label));

    // NPP 13.0 now and then joins two basins, mostly where they have pixels of one height that are two
    // apart. In photographs that is one segment in a thousand, and in coarse noise three.
    let all = labels.distinct().len();
    let joins = wrong_joins(heights, labels, &hollows);
    report.measure(format!("{name}: segments"), all as f64, Unit::Count);
    report.measure(format!("{name}: wrong joins"), joins as f64, Unit::Count);
    report.check_eq(format!("{name}: at most 1% wrong joins"), joins <= all.div_ceil(100), true);

    let mut bottoms = HashMap::new();
    for (&label, &height) in labels.pixels.iter().zip(&heights.pixels) {
        let bottom = bottoms.entry(label).or_insert(height);
        *bottom = height.min(*bottom);
    }
    let judge_level = |index: usize| {
        let level = segments.pixels[index];
        let height = heights.pixels[index];
        let lowest = if hollows[index].is_some() { height } else { bottoms[&labels.pixels[index]] };
        let possible = lowest..=height;
        if possible.contains(&level) && drains_alike(heights, &segments.pixels, index) {
            return Ok(());
        }
        Err(format!("is {level}, which is not the level that it drains to"))
    };
    report.check_all(format!("{name}: levels"), (0..heights.pixels.len()).map(judge_level));
}

/// A basin is one piece, and its hollows have one depth. This counts each further piece and depth.
fn wrong_joins(heights: &Grey, labels: &Grid<u32>, hollows: &[Option<u32>]) -> usize {
    let further_pieces = labels.regions().distinct().len() - labels.distinct().len();
    let in_hollows = (0..hollows.len()).filter(|&index| hollows[index].is_some());
    let depths: HashSet<_> =
        in_hollows.map(|index| (labels.pixels[index], heights.pixels[index])).collect();
    let labels_with_hollows: HashSet<_> = depths.iter().map(|&(label, _)| label).collect();
    further_pieces + depths.len() - labels_with_hollows.len()
}

/// Checks both drawings. A boundary is a pixel whose segment has another level than the one above it or
/// the one to its left.
pub(crate) fn boundaries(
    report: &mut Report,
    name: &str,
    segments: &Grey,
    alone: &[u8],
    outlined: &[u8],
) {
    let is_boundary = |x, y| {
        let level = segments.at(x, y);
        level != segments.at(x - 1, y) || level != segments.at(x, y - 1)
    };
    let expected = Grey::from_fn(segments.size, |x, y| if is_boundary(x, y) { 0 } else { 255 });
    expected.check(report, format!("{name}: boundaries"), alone);

    let expected = Grey::from_fn(segments.size, |x, y| match segments.at(x, y) {
        level if !is_boundary(x, y) => level,
        0..128 => 255,
        _ => 0,
    });
    expected.check(report, format!("{name}: outlined segments"), outlined);
}

/// Whether a pixel has the value of one of its lowest neighbours, or has no lower neighbour.
fn drains_alike<T: PartialEq>(heights: &Grey, values: &[T], index: usize) -> bool {
    let mut neighbours = heights.neighbours(index);
    let lowest = neighbours.clone().map(|other| heights.pixels[other]).fold(u8::MAX, u8::min);
    lowest >= heights.pixels[index]
        || neighbours.any(|other| heights.pixels[other] == lowest && values[other] == values[index])
}

/// For each pixel, its hollow if it is in one. A hollow, or regional minimum, is level ground with
/// nothing lower beside it.
fn hollows(heights: &Grey) -> Vec<Option<u32>> {
    let plateaus = heights.regions().pixels;
    let mut has_outlet = vec![false; plateaus.len()];
    for (index, &plateau) in plateaus.iter().enumerate() {
        let is_lower = |other: usize| heights.pixels[other] < heights.pixels[index];
        has_outlet[plateau as usize] |= heights.neighbours(index).any(is_lower);
    }
    plateaus.into_iter().map(|plateau| (!has_outlet[plateau as usize]).then_some(plateau)).collect()
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};

    use super::*;

    fn row<T: Clone>(pixels: &[T]) -> Grid<T> {
        Grid { size: [pixels.len(), 1], pixels: pixels.to_vec() }
    }

    #[test]
    fn one_wrong_label_or_level_fails() {
        let heights = row(&[5, 1, 4, 9, 3, 2, 2]);
        let levels = [1, 1, 1, 2, 2, 2, 2];
        let failed = |labels: [u32; 7], levels: [u8; 7]| {
            failed_checks(|report| segments(report, "a", &heights, &row(&labels), &row(&levels)))
        };
        let right = [1, 1, 1, 5, 5, 5, 5];
        assert!(failed(right, levels).is_empty());
        assert_eq!(failed([1, 1, 1, 1, 5, 5, 5], levels), ["a: labels"]);
        assert_eq!(failed([1, 1, 1, 5, 5, 5, 6], levels), ["a: labels"]);
        assert_eq!(failed(right, [1, 1, 1, 3, 2, 2, 2]), ["a: levels"]);
        assert_eq!(failed(right, [0, 0, 0, 2, 2, 2, 2]), ["a: levels"]);
    }

    #[test]
    fn one_wrong_join_passes_and_two_fail() {
        let heights = row(&[1, 9, 2, 9, 3, 9, 4]);
        let levels = row(&[1, 1, 2, 2, 3, 3, 4]);
        let failed = |labels: [u32; 7]| {
            failed_checks(|report| segments(report, "a", &heights, &row(&labels), &levels))
        };
        assert!(failed([0, 0, 0, 0, 4, 4, 6]).is_empty());
        for labels in [[0, 0, 0, 0, 0, 0, 6], [0, 0, 2, 2, 0, 0, 6], [0; 7]] {
            assert_eq!(failed(labels), ["a: at most 1% wrong joins"]);
        }
    }

    #[test]
    fn a_boundary_is_the_first_pixel_of_a_new_level() {
        let segments = row(&[9, 9, 200, 200, 7]);
        let right = [255, 255, 0, 255, 0, 9, 9, 0, 200, 255];
        checks_notice(
            &right,
            |level| level ^ 1,
            |report, both| {
                boundaries(report, "a", &segments, &both[..5], &both[5..]);
            },
        );
    }
}
