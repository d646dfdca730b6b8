//! The height field: generated, or read from the user's file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness::{Gpu, count, number};
use kernels::Cell;
use number_table::Table;
use picture::Picture;

/// With sides up to this, a ray's arithmetic and the number of all steps fit in 32 bits.
const MOST_SIDE: usize = 1 << 15;

/// The largest magnitude of a height or a length.
pub(crate) const MOST_LENGTH: f32 = 1e9;

/// The flags that choose the terrain.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// A height map: a grey PNG, PGM, JPEG or BMP file of 8 or 16 bits [default: generated hills]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "height", "heights"])]
    input: Option<PathBuf>,

    /// How much higher white is than black, in that picture
    #[arg(long, default_value_t = 255.0, value_parser = number(0.0..=MOST_LENGTH), requires = "input")]
    relief: f32,

    /// A CSV file with a grid of heights, or with one row of them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "height"])]
    heights: Option<PathBuf>,

    /// The generated terrain's columns [default: 2048, or 256 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_SIDE))]
    width: Option<usize>,

    /// The generated terrain's rows [default: 1024, or 128 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_SIDE))]
    height: Option<usize>,
}

/// A height for each of at least two cells, row by row.
pub(crate) struct Terrain {
    pub(crate) size: [usize; 2],
    pub(crate) heights: Vec<f32>,
}

impl Source {
    pub(crate) fn terrain(&self, gpu: &Gpu, for_viewshed: bool) -> Result<Terrain> {
        let terrain = match (&self.input, &self.heights) {
            (Some(path), _) => read_picture(path, self.relief)?,
            (_, Some(path)) => read_table(path)?,
            _ => {
                let width = self.width.unwrap_or(gpu.default_size(2048, 256));
                let height = self.height.unwrap_or(gpu.default_size(1024, 128));
                require_room(gpu, [("--width", width), ("--height", height)], for_viewshed)?;
                return Ok(hills([width, height]));
            }
        };
        let [width, height] = terrain.size;
        require_room(gpu, [("a width of", width), ("a height of", height)], for_viewshed)?;
        Ok(terrain)
    }
}

impl Terrain {
    pub(crate) fn index(&self, [x, y]: Cell) -> usize {
        y as usize * self.size[0] + x as usize
    }

    pub(crate) fn height(&self, cell: Cell) -> f32 {
        self.heights[self.index(cell)]
    }

    pub(crate) fn summit(&self) -> Cell {
        let highest = self.heights.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1));
        let index = highest.map_or(0, |(index, _)| index);
        [(index % self.size[0]) as u32, (index / self.size[0]) as u32]
    }

    pub(crate) fn require_inside(&self, flag: &str, [x, y]: Cell) -> Result<()> {
        let [right, bottom] = self.size.map(|side| side as u32 - 1);
        ensure!(
            x <= right && y <= bottom,
            "{x},{y} is outside the terrain\n  fix: give {flag} a cell from 0,0 to {right},{bottom}"
        );
        Ok(())
    }
}

fn require_room(gpu: &Gpu, sides: [(&str, usize); 2], for_viewshed: bool) -> Result<()> {
    let [width, height] = sides.map(|(_, side)| side);
    ensure!(
        width * height > 1 && width.max(height) <= MOST_SIDE,
        "the terrain has {width} × {height} cells\n  \
         fix: give it at least 2, and at most {MOST_SIDE} along a side"
    );
    gpu.require_memory_for(sides, |[width, height]| {
        let rays = if for_viewshed { 2 * (width + height) } else { 1 };
        // A step has 9 bytes on the device, and the check keeps 32 more on the host.
        12 * width * height + 41 * rays * width.max(height)
    })
}

/// Waves in many directions, each shorter and lower than the last.
fn hills(size @ [width, height]: [usize; 2]) -> Terrain {
    let mut heights = vec![0.0; width * height];
    let mut wavelength = width.max(height) as f32 / 2.0;
    for wave in 0..12 {
        let (down, across) = (2.4 * wave as f32).sin_cos();
        for (index, sum) in heights.iter_mut().enumerate() {
            let along = across * (index % width) as f32 + down * (index / width) as f32;
            let turns = along / wavelength + 0.37 * wave as f32;
            *sum += 0.03 * wavelength * (std::f32::consts::TAU * turns).sin();
        }
        wavelength *= 0.76;
    }
    Terrain { size, heights }
}

fn read_picture(path: &Path, relief: f32) -> Result<Terrain> {
    let picture = Picture::open("--input", path)?;
    let heights = picture.texels().iter().map(|level| level * relief).collect();
    Ok(Terrain { size: picture.size(), heights })
}

fn read_table(path: &Path) -> Result<Terrain> {
    let matrix = Table::open("--heights", path)?.matrix::<f32>()?;
    ensure!(
        matrix.values.iter().all(|height| height.abs() <= MOST_LENGTH),
        "{} has a height beyond ±{MOST_LENGTH:e}\n  fix: fill in the cells that have no data",
        path.display()
    );
    Ok(Terrain { size: [matrix.columns, matrix.rows], heights: matrix.values })
}

/// A clap value parser for a column and a row.
pub(crate) fn cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
    text.split_once(',').and_then(parse).ok_or("give a column and a row, such as 120,45")
}
