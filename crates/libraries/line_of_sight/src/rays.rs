//! The lines along which the observer looks.

use anyhow::{Result, ensure};
use kernels::Cell;

use crate::Terrain;

/// Rays from one cell, each of at least one step. Their steps lie end to end in one array.
pub(crate) struct Rays {
    from: Cell,
    pub(crate) targets: Vec<Cell>,
    /// Where each ray's steps start, and then where the last one's end.
    pub(crate) offsets: Vec<u32>,
}

impl Rays {
    /// The ray to `to`, or else to the furthest corner.
    pub(crate) fn one(terrain: &Terrain, from: Cell, to: Option<Cell>) -> Result<Self> {
        let far_side = |axis: usize| {
            let last = terrain.size[axis] as u32 - 1;
            if 2 * from[axis] <= last { last } else { 0 }
        };
        let to = to.unwrap_or([far_side(0), far_side(1)]);
        terrain.require_inside("--to", to)?;
        ensure!(to != from, "the ray ends where it starts\n  fix: give --to another cell");
        Ok(Self::new(from, vec![to]))
    }

    /// A ray to each cell of the border. Together they cross every cell.
    pub(crate) fn to_border(terrain: &Terrain, from: Cell) -> Self {
        let [right, bottom] = terrain.size.map(|side| side as u32 - 1);
        let mut border: Vec<Cell> = (0..=right).flat_map(|x| [[x, 0], [x, bottom]]).collect();
        border.extend((0..=bottom).flat_map(|y| [[0, y], [right, y]]));
        border.sort_unstable();
        border.dedup();
        border.retain(|&cell| cell != from);
        Self::new(from, border)
    }

    fn new(from: Cell, targets: Vec<Cell>) -> Self {
        let mut offsets = vec![0];
        let mut total = 0;
        for to in &targets {
            total += from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
            offsets.push(total);
        }
        Self { from, targets, offsets }
    }

    /// The steps of all rays together.
    pub(crate) fn steps(&self) -> usize {
        self.offsets[self.targets.len()] as usize
    }

    /// The steps of the longest ray.
    pub(crate) fn longest(&self) -> u32 {
        self.offsets.windows(2).map(|ends| ends[1] - ends[0]).fold(0, u32::max)
    }

    /// The cell at each step of each ray, in the order of the arrays.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        let from = self.from.map(f64::from);
        self.targets.iter().zip(self.offsets.windows(2)).flat_map(move |(to, ends)| {
            let steps = ends[1] - ends[0];
            let along = move |step: u32, axis: usize| {
                let moved = (f64::from(to[axis]) - from[axis]) * f64::from(step) / f64::from(steps);
                (from[axis] + moved).round() as u32
            };
            (1..=steps).map(move |step| [along(step, 0), along(step, 1)])
        })
    }
}
