//! A picture whose true segments are known: tiles of different colours, with noise.

use std::collections::BTreeSet;

use harness::{Report, Result};
use picture::ColourPicture;
use rand::RngExt;

use crate::Tree;
use crate::reference::Link;

const ROWS: usize = 6;
const COLUMNS: usize = 8;

/// Two tiles differ by at least 64 in some channel, which is far more than this.
const NOISE: u8 = 16;

pub(crate) struct Mosaic {
    pub(crate) size: [usize; 2],
}

impl Mosaic {
    pub(crate) fn picture(&self) -> Result<ColourPicture> {
        let mut rng = harness::rng(1);
        let colour = |pixel| {
            // An odd factor shuffles the 64 colours.
            let colour = (self.tile(pixel) * 27 % 64) as u8;
            let channel = |level: u8| 24 + 64 * level + rng.random_range(0..NOISE);
            let [r, g, b] = [colour / 16, colour / 4 % 4, colour % 4].map(channel);
            [r, g, b, u8::MAX]
        };
        ColourPicture::new(self.size, (0..self.size[0] * self.size[1]).map(colour).collect())
    }

    /// Every link inside a tile is lighter than every link between two. So the tree must span each
    /// tile by itself, and then join the tiles with one link fewer than there are tiles.
    pub(crate) fn check(&self, report: &mut Report, links: &[Link], tree: &Tree) {
        let pixels = self.size[0] * self.size[1];
        let tiles = (0..pixels).map(|pixel| self.tile(pixel)).collect::<BTreeSet<_>>().len();
        let mut inside_and_between = [0, 0];
        for link in links {
            let [a, b] = link.pixels.map(|pixel| self.tile(pixel));
            inside_and_between[usize::from(a != b)] += usize::from(tree.in_tree[link.number]);
        }
        let name = "links inside and between tiles";
        report.check_eq(name, inside_and_between, [pixels - tiles, tiles - 1]);
    }

    /// The tiles lie as bricks do, with every other row shifted by half of one.
    fn tile(&self, pixel: usize) -> usize {
        let [width, height] = self.size;
        let row = pixel / width * ROWS / height;
        let halves = pixel % width * 2 * COLUMNS / width;
        row * (COLUMNS + 1) + (halves + row % 2) / 2
    }
}
