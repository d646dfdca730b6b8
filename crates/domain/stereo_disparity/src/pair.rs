//! The two pictures.

use std::path::Path;

use anyhow::{Result, ensure};
use kernels::{RADIUS, Search, WINDOW};
use picture::{ColourPicture, Scene};

use crate::reference::WindowSums;

/// Two opaque pictures of one size.
pub(crate) struct Pair {
    pub(crate) left: ColourPicture,
    pub(crate) right: ColourPicture,
    /// The index and the true disparity of each pixel where that is known and block matching must
    /// find it: its whole window is at one depth, and both cameras see all of it.
    pub(crate) truth: Vec<(usize, i32)>,
}

impl Pair {
    pub(crate) fn open(left_path: &Path, right_path: &Path) -> Result<Self> {
        let left = ColourPicture::open("--left", left_path)?;
        let right = ColourPicture::open("--right", right_path)?;
        let [left_width, left_height] = left.size();
        let [right_width, right_height] = right.size();
        ensure!(
            left.size() == right.size(),
            "{} is {left_width} × {left_height}, and {} is {right_width} × {right_height}\n  \
             fix: give --left and --right pictures of one size",
            left_path.display(),
            right_path.display()
        );
        Ok(Self { left, right, truth: Vec::new() })
    }

    /// The test scene, cut into [`Cards`] at disparities from all over `search`.
    pub(crate) fn generate(size @ [width, height]: [usize; 2], search: Search) -> Self {
        let cards = Cards { size, search };
        let scene = Scene::new(size);
        let left = scene.warped(|place| place);
        let right = scene.warped(|[x, y]| [x + cards.seen_by_right(x as i32, y as i32) as f32, y]);

        let mut truth = Vec::new();
        let mut disparities = cards.disparities().to_vec();
        disparities.dedup();
        for disparity in disparities {
            let is_seen_by_both = |x: i32, y: i32| {
                let is_inside = |x: i32| (0..width as i32).contains(&x);
                is_inside(x)
                    && is_inside(x - disparity)
                    && cards.seen_by_left(x, y) == disparity
                    && cards.seen_by_right(x - disparity, y) == disparity
            };
            let seen = WindowSums::new(size, |x, y| is_seen_by_both(x, y).into());
            let is_known = |&pixel: &usize| {
                let (x, y) = (pixel % width, pixel / width);
                y >= RADIUS && y + RADIUS < height && seen.around(x, y) as usize == WINDOW * WINDOW
            };
            truth.extend((0..width * height).filter(is_known).map(|pixel| (pixel, disparity)));
        }
        Self { left, right, truth }
    }
}

/// A disc in front of a diamond, in front of a rectangle, in front of a wall.
struct Cards {
    size: [usize; 2],
    search: Search,
}

impl Cards {
    /// From the nearest to the furthest.
    fn disparities(&self) -> [i32; 4] {
        let Search { min, max } = self.search;
        [3, 2, 1, 0].map(|thirds| min + (max - min) * thirds / 3)
    }

    /// The disparity of the nearest card at this place of the left picture.
    fn seen_by_left(&self, x: i32, y: i32) -> i32 {
        self.nearest(|card, _| self.covers(card, x, y))
    }

    /// The same in the right picture, where each card has moved left by its disparity.
    fn seen_by_right(&self, x: i32, y: i32) -> i32 {
        self.nearest(|card, disparity| self.covers(card, x + disparity, y))
    }

    fn nearest(&self, is_there: impl Fn(usize, i32) -> bool) -> i32 {
        let [cards @ .., wall] = self.disparities();
        (0..cards.len()).find(|&card| is_there(card, cards[card])).map_or(wall, |card| cards[card])
    }

    fn covers(&self, card: usize, x: i32, y: i32) -> bool {
        let (u, v) = (x as f32 / self.size[0] as f32, y as f32 / self.size[1] as f32);
        match card {
            0 => (u - 0.5).hypot(v - 0.5) < 0.2,
            1 => (u - 0.72).abs() + (v - 0.35).abs() < 0.25,
            _ => (u - 0.35).abs() < 0.25 && (v - 0.62).abs() < 0.28,
        }
    }
}
