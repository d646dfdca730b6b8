//! The pictures that image samples read, make up and write. It is apart from `harness`, so that other
//! samples build no image decoders. A [`Picture`] is grey, a [`ColourPicture`] has four bytes for each
//! pixel, and the [`Scene`] stands in for a photograph. It also has the samples' [`flags`], and a
//! [`Model`] of a texture to check them against.
//!
//! ```
//! let card = picture::Picture::test_card([64, 48]);
//! assert_eq!((card.size(), card.texels().len()), ([64, 48], 64 * 48));
//! ```

mod colour;
mod file;
pub mod flags;
mod folder;
mod model;
mod scene;

use std::path::Path;

use anyhow::{Result, ensure};
pub use colour::{ColourPicture, Rgba};
pub use folder::OutputFolder;
use harness::{LaunchConfig, Report};
pub use model::{Model, Reading};
pub use scene::Scene;

/// A launch with a thread for each pixel, in square blocks, since a texture's cache holds squares.
///
/// A grid is at most 65535 blocks high. With 16 rows to a block, that is far taller than any texture.
pub fn tiles(size: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d(size, [16, 16])
}

/// Grey levels from 0 for black to 1 for white, row by row from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    size: [usize; 2],
    texels: Vec<f32>,
}

impl Picture {
    /// A picture of this width and height, neither of which is 0.
    pub fn new(size: [usize; 2], texels: Vec<f32>) -> Result<Self> {
        check_size(size, texels.len())?;
        Ok(Self { size, texels })
    }

    /// Rings and squares over a slope. It has no symmetry, so any flip, turn or shift of it shows.
    pub fn test_card(size @ [width, height]: [usize; 2]) -> Self {
        let level = |index: usize| {
            let (x, y) = ((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
            let (u, v) = (x / width as f32, y / height as f32);
            let radius = (u - 0.36).hypot(v - 0.42);
            let pattern = match radius < 0.3 {
                true => 0.5 + 0.5 * (70.0 * radius).cos(),
                false => ((8.0 * u) as u32 + (8.0 * v) as u32) as f32 % 2.0,
            };
            0.05 + 0.55 * pattern + 0.25 * u + 0.1 * v
        };
        Self { size, texels: (0..width * height).map(level).collect() }
    }

    /// The picture stretched or squeezed to `size`. Each texel is the mean of those that it covers.
    pub fn resized(&self, size @ [width, height]: [usize; 2]) -> Self {
        let covered = |at: usize, axis: usize| {
            let [start, end] = [at, at + 1].map(|edge| edge * self.size[axis] / size[axis]);
            start..end.max(start + 1)
        };
        let mean = |index: usize| {
            let (columns, rows) = (covered(index % width, 0), covered(index / width, 1));
            let count = columns.len() * rows.len();
            let levels = rows.flat_map(|y| &self.texels[y * self.size[0]..][columns.clone()]);
            (levels.map(|&level| f64::from(level)).sum::<f64>() / count as f64) as f32
        };
        Self { size, texels: (0..width * height).map(mean).collect() }
    }

    /// Checks that each pixel is one of the `readings` for its column and row.
    pub fn check(
        &self,
        report: &mut Report,
        name: &str,
        readings: impl Fn(usize, usize) -> Vec<Reading>,
    ) {
        let verdicts = self.texels.iter().enumerate().map(|(index, &level)| {
            let (x, y) = (index % self.size[0], index / self.size[0]);
            let readings = readings(x, y);
            if readings.iter().any(|reading| reading.allows(level)) {
                return Ok(());
            }
            let allowed: Vec<_> = readings.iter().map(Reading::to_string).collect();
            Err(format!("at ({x}, {y}) is {level:?}, not {}", allowed.join(" or ")))
        });
        report.check_all(name, verdicts);
    }

    /// Checks that each pixel is within 2 of 255 grey levels of that in the file that `flag` names.
    pub fn compare(&self, report: &mut Report, flag: &str, path: &Path) -> Result<()> {
        let other = Self::open(flag, path)?;
        let [width, height] = self.size;
        let [other_width, other_height] = other.size;
        ensure!(
            self.size == other.size,
            "{} is {other_width} × {other_height}, and the result is {width} × {height}\n  fix: give {flag} a picture that --output wrote with the same flags",
            path.display()
        );
        self.check(report, &format!("matches {flag}"), |x, y| {
            vec![Reading { level: other.texels[y * width + x].into(), tolerance: 2.0 / 255.0 }]
        });
        Ok(())
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Its grey levels.
    pub fn texels(&self) -> &[f32] {
        &self.texels
    }
}

fn check_size(size @ [width, height]: [usize; 2], texels: usize) -> Result<()> {
    let fits = size.iter().all(|&side| (1..=u32::MAX as usize).contains(&side))
        && width * height == texels;
    ensure!(fits, "a picture of {width} × {height} cannot be made of {texels} texels");
    Ok(())
}

#[test]
fn resizing_averages_or_repeats() {
    let row = Picture::new([4, 1], vec![0.0, 0.5, 1.0, 0.5]).unwrap();
    assert_eq!(row.resized([2, 2]).texels(), [0.25, 0.75, 0.25, 0.75]);
}
