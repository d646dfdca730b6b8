//! What each way should give, worked out on the host.

use harness::Report;
use npp_trial::Grey;

use crate::{Results, Way};

/// One way, along one axis: 0 for x and 1 for y.
pub(crate) struct Case<'a> {
    pub(crate) grey: &'a Grey,
    pub(crate) way: Way,
    pub(crate) axis: usize,
    pub(crate) threshold: i16,
}

impl Case<'_> {
    /// Checks the gradient, the edge and the difference of each pixel.
    pub(crate) fn check(&self, report: &mut Report, name: &str, results: &Results) {
        let Results { gradient, edges, differences } = results;
        let found =
            |index: usize| (gradient[index], edges.pixels[index], differences.pixels[index]);
        let found = Vec::from_iter((0..gradient.len()).map(found));

        let level = |is_white| if is_white { 255 } else { 0 };
        let expected = npp_trial::Grid::from_fn(self.grey.size, |x, y| {
            let gradient = self.prewitt(self.way, x, y);
            let is_edge = gradient >= self.threshold;
            let is_edge_of_whole = self.prewitt(Way::Whole, x, y) >= self.threshold;
            (gradient, level(is_edge), level(is_edge != is_edge_of_whole))
        });
        expected.check(report, name, &found);
    }

    /// With NPP's signs: left less right, and below less above.
    fn prewitt(&self, way: Way, x: isize, y: isize) -> i16 {
        let middle = self.grey.size[0] as isize / 2;
        let seen = |column: isize| match way {
            Way::Apart if x < middle => column.min(middle - 1),
            Way::Apart => column.max(middle),
            _ => column,
        };
        let level = |dx, dy| i16::from(self.grey.at(seen(x + dx), y + dy));
        let difference = |along| match self.axis {
            0 => level(-1, along) - level(1, along),
            _ => level(along, 1) - level(along, -1),
        };
        (-1..=1).map(difference).sum()
    }
}

#[test]
fn only_halves_apart_have_a_seam_and_the_check_notices_one_level() {
    let slope = Grey { size: [4, 1], pixels: vec![80, 60, 40, 20] };
    for (way, right) in [
        (Way::Halves, [60, 120, 120, 60, 0, 255, 255, 0, 0, 0, 0, 0]),
        (Way::Apart, [60, 60, 60, 60, 0, 0, 0, 0, 0, 255, 255, 0]),
    ] {
        let case = Case { grey: &slope, way, axis: 0, threshold: 100 };
        harness::testing::checks_notice(
            &right,
            |x: u8| x ^ 1,
            |report, all| {
                let grey = |pixels: &[u8]| Grey { size: [4, 1], pixels: pixels.to_vec() };
                let gradient = all[..4].iter().map(|&level| level.into()).collect();
                let results =
                    Results { gradient, edges: grey(&all[4..8]), differences: grey(&all[8..]) };
                case.check(report, "it", &results);
            },
        );
    }
}
