//! Connected regions and their labels.

use harness::Report;
use picture::ColourPicture;

use crate::Grid;

impl<T: Copy + PartialEq> Grid<T> {
    /// For each pixel, the index of the first one in its region, found by flood fill. A region is
    /// pixels of one value that are joined by their sides or corners.
    pub fn regions(&self) -> Grid<u32> {
        const UNSEEN: u32 = u32::MAX;
        let mut firsts = vec![UNSEEN; self.pixels.len()];
        let mut open = Vec::new();
        for first in 0..firsts.len() {
            open.push(first);
            while let Some(index) = open.pop() {
                if firsts[index] == UNSEEN && self.pixels[index] == self.pixels[first] {
                    firsts[index] = first as u32;
                    open.extend(self.neighbours(index));
                }
            }
        }
        Grid { size: self.size, pixels: firsts }
    }
}

impl Grid<u32> {
    /// The labels that occur, from the lowest.
    pub fn distinct(&self) -> Vec<u32> {
        let mut labels = self.pixels.clone();
        labels.dedup();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// A picture with an arbitrary colour for each label.
    pub fn coloured(&self) -> ColourPicture {
        ColourPicture::from_fn(self.size, |x, y| {
            let label = self.at(x as isize, y as isize);
            let [red, green, blue, _] =
                label.wrapping_add(1).wrapping_mul(0x9e37_79b9).to_be_bytes();
            [red, green, blue, u8::MAX]
        })
    }
}

/// Checks that `compressed` has each of the `sparse` labels' rank, and that `highest` is the last of
/// those. NPP keeps the rank 0 for label 0, even if no pixel has it.
pub fn check_compressed(
    report: &mut Report,
    name: &str,
    sparse: &Grid<u32>,
    compressed: &[u32],
    highest: u32,
) {
    let mut labels = sparse.distinct();
    labels.retain(|&label| label > 0);
    let rank = |label| labels.partition_point(|&other| other <= label) as u32;
    let ranks = Grid::from_fn(sparse.size, |x, y| rank(sparse.at(x, y)));
    ranks.check(report, format!("{name}: compressed labels"), compressed);
    report.check_eq(format!("{name}: highest label"), highest, labels.len() as u32);
}

#[cfg(test)]
mod tests {
    use harness::testing::checks_notice;

    use super::*;

    #[test]
    fn corners_join_a_region_and_the_ends_of_rows_do_not() {
        let grid = Grid { size: [4, 3], pixels: b"a..b.a.bb.a.".to_vec() };
        assert_eq!(grid.regions().pixels, [0, 1, 1, 3, 1, 0, 1, 3, 8, 1, 0, 1]);
    }

    #[test]
    fn a_gap_or_a_wrong_count_fails_the_compression() {
        for (sparse, right) in [([0, 3, 2, 3], [0, 2, 1, 2, 2]), ([1, 3, 2, 3], [1, 3, 2, 3, 3])] {
            let sparse = Grid { size: [2, 2], pixels: sparse.to_vec() };
            checks_notice(
                &right,
                |label| label + 1,
                |report, all| {
                    check_compressed(report, "it", &sparse, &all[..4], all[4]);
                },
            );
        }
    }
}
