//! The inputs and references that the NPP samples share. Nothing here calls NPP.

mod pictures;
mod regions;

use std::fmt::Debug;

use harness::{Report, Result};
use picture::Picture;
pub use pictures::{Pictures, Sources};
pub use regions::check_compressed;
use simt_host::texture::Pitched;

/// A value for each pixel, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    /// The width and the height.
    pub size: [usize; 2],
    /// As many as those make.
    pub pixels: Vec<T>,
}

/// Grey levels from 0 to 255, as NPP's `8u_C1` functions take them.
pub type Grey = Grid<u8>;

impl<T: Copy> Grid<T> {
    /// A grid with `pixel(x, y)` in column `x` of row `y`.
    pub fn from_fn(size @ [width, height]: [usize; 2], pixel: impl Fn(isize, isize) -> T) -> Self {
        let at = |index: usize| pixel((index % width) as isize, (index / width) as isize);
        Self { size, pixels: (0..width * height).map(at).collect() }
    }

    /// The pixel in column `x` of row `y`. Outside the grid, it is the nearest one.
    pub fn at(&self, x: isize, y: isize) -> T {
        let [width, height] = self.size;
        let x = x.clamp(0, width as isize - 1) as usize;
        let y = y.clamp(0, height as isize - 1) as usize;
        self.pixels[y * width + x]
    }

    /// The indices of the pixels that share a side or a corner with the one at `index`.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + Clone + use<T> {
        let [width, height] = self.size;
        let (x, y) = (index % width, index / width);
        let columns = x.saturating_sub(1)..width.min(x + 2);
        let rows = y.saturating_sub(1)..height.min(y + 2);
        let around = rows.flat_map(move |y| columns.clone().map(move |x| y * width + x));
        around.filter(move |&other| other != index)
    }

    /// Checks that `actual` is this grid, pixel for pixel.
    pub fn check(&self, report: &mut Report, name: impl Into<String>, actual: &[T])
    where
        T: PartialEq + Debug,
    {
        let width = self.size[0];
        let verdict = |(index, expected): (usize, &T)| match &actual[index] {
            found if found == expected => Ok(()),
            found => Err(format!(
                "at ({}, {}) is {found:?}, not {expected:?}",
                index % width,
                index / width
            )),
        };
        report.check_all(name, self.pixels.iter().enumerate().map(verdict));
    }
}

impl Grey {
    /// The nearest levels to those of `picture`.
    pub fn of(picture: &Picture) -> Self {
        let pixels = picture.texels().iter().map(|level| (level * 255.0).round() as u8).collect();
        Self { size: picture.size(), pixels }
    }

    /// The same levels, for writing to a file.
    pub fn picture(&self) -> Result<Picture> {
        Picture::new(self.size, self.pixels.iter().map(|&level| f32::from(level) / 255.0).collect())
    }

    /// The pixels of an image on the device, once the work queued so far has ended.
    pub fn download(image: &Pitched<u8>) -> Result<Self> {
        Ok(Self { size: image.size(), pixels: image.to_vec()? })
    }

    /// For each place of `size`, the mean of a square of `side` pixels, rounded down as NPP does. The
    /// square starts `anchor` pixels above and to the left.
    pub fn box_means(&self, size: [usize; 2], side: usize, anchor: usize) -> Self {
        let reach = -(anchor as isize)..(side - anchor) as isize;
        let row_sums = Grid::from_fn(self.size, |x, y| {
            reach.clone().map(|across| u32::from(self.at(x + across, y))).sum::<u32>()
        });
        Self::from_fn(size, |x, y| {
            let sum: u32 = reach.clone().map(|down| row_sums.at(x, y + down)).sum();
            (sum / (side * side) as u32) as u8
        })
    }
}

/// Pitched memory for a result, in which a pixel that nothing wrote will show.
pub fn poisoned(size @ [width, height]: [usize; 2]) -> Result<Pitched<u8>> {
    Ok(Pitched::new(size, &vec![simt_host::poison_value(); width * height])?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_survives_a_picture() {
        let levels = Grey::from_fn([16, 16], |x, y| (16 * y + x) as u8);
        assert_eq!(Grey::of(&levels.picture().unwrap()), levels);
    }

    #[test]
    fn a_box_repeats_the_edge_and_rounds_down() {
        let grey = Grey { size: [3, 2], pixels: vec![0, 10, 20, 30, 40, 53] };
        assert_eq!(grey.box_means([3, 2], 3, 1).pixels, [13, 20, 27, 23, 30, 38]);
        assert_eq!(grey.box_means([2, 1], 2, 0).pixels, [20, 30]);
    }

    #[test]
    fn the_check_notices_one_level() {
        let card = Grey::of(&Picture::test_card([9, 7]));
        let check = |report: &mut Report, actual: &[u8]| card.check(report, "card", actual);
        harness::testing::checks_notice(&card.pixels, |level| level + 1, check);
    }
}
