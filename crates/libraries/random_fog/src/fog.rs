//! What decides the fog, and the keys that change it.

use harness::count;
use kernels::Recipe;
use viewer::Input;

const MOST_POINTS: usize = 1 << 22;
const MOST_DIMENSIONS: usize = 1000;
const LONGEST_SKIP: usize = 32;

#[derive(clap::Args, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fog {
    /// Which kind of generator is shown. All are checked
    #[arg(long, value_enum, default_value_t = Source::Pseudo)]
    pub(crate) generator: Source,

    /// What the points fill
    #[arg(long, value_enum, default_value_t = Shape::Ball)]
    pub(crate) shape: Shape,

    /// How many points there are
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = count(1..=MOST_POINTS))]
    pub(crate) points: usize,

    /// The dimensions of Sobol's sequence. A point takes three numbers, however many there are
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = count(1..=MOST_DIMENSIONS))]
    pub(crate) dimensions: usize,

    /// How many numbers are passed over after each point
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = count(0..=LONGEST_SKIP))]
    pub(crate) skip: usize,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// Pseudorandom numbers: cuRAND's XORWOW, or the kernels' Philox
    Pseudo,
    /// Sobol's quasirandom sequence
    Sobol,
    /// The same, with its bits scrambled
    Scrambled,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub(crate) enum Shape {
    Ball = kernels::BALL,
    Shell = kernels::SHELL,
    Cube = kernels::CUBE,
    Plane = kernels::PLANE,
}

impl Fog {
    /// The columns and rows of the numbers that it needs. There is a row for each dimension.
    pub(crate) fn layout(self) -> [usize; 2] {
        let rows = if self.generator == Source::Pseudo { 1 } else { self.dimensions };
        [(self.points * (3 + self.skip)).div_ceil(rows), rows]
    }

    pub(crate) fn recipe(self) -> Recipe {
        Recipe { shape: self.shape as u32, skip: self.skip as u32 }
    }

    /// Whether a point's coordinates are independent of each other, so that it can be anywhere.
    pub(crate) fn is_uniform(self) -> bool {
        self.generator == Source::Pseudo || self.dimensions == 3 + self.skip
    }

    pub(crate) fn steer(&mut self, input: Input) {
        let Input::Key(key) = input else { return };
        match key {
            'g' => self.generator = viewer::next_choice(self.generator),
            's' => self.shape = Shape::Ball,
            'e' => self.shape = Shape::Shell,
            'b' => self.shape = Shape::Cube,
            'p' => self.shape = Shape::Plane,
            '+' | '=' => self.points = (2 * self.points).min(MOST_POINTS),
            '-' => self.points = self.points.div_ceil(2),
            ']' => self.dimensions = (self.dimensions + 1).min(MOST_DIMENSIONS),
            '[' => self.dimensions = (self.dimensions - 1).max(1),
            '.' => self.skip = (self.skip + 1).min(LONGEST_SKIP),
            ',' => self.skip = self.skip.saturating_sub(1),
            'r' => *self = Self { dimensions: 3, skip: 0, ..*self },
            _ => {}
        }
    }
}
