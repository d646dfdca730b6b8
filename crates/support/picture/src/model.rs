//! What a texture should give, in plain `f64` arithmetic, and how far a GPU may be from that.

use std::array::from_fn;
use std::fmt;

use harness::texture::{Edge, Filter};

/// The hardware keeps a place between two texels, and each texel's weight, in steps of this size.
const STEP: f64 = 1.0 / 256.0;

/// What a few roundings to `f32` do to a coordinate, as a share of the largest number involved.
const COORDINATE_ERROR: f64 = 8.0 * f32::EPSILON as f64;

/// The error of a level even where all texels are alike. Bytes are filtered with about 16 bits.
const LEVEL_ERROR: f64 = 1.0 / 16384.0;

/// A texture of grey levels with `N` axes, on the host.
///
/// ```
/// use harness::texture::{Edge, Filter};
///
/// let model = picture::Model::new([2, 1], &[0.0, 1.0], Filter::Linear, Edge::Clamp);
/// let reading = model.read([0.5, 0.5])[0];
/// assert!(reading.allows(0.5) && reading.allows(0.504) && !reading.allows(0.53));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Model<'a, const N: usize> {
    size: [usize; N],
    texels: &'a [f32],
    filter: Filter,
    edge: Edge,
}

/// A level that a read may give.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub(crate) level: f64,
    pub(crate) tolerance: f64,
}

impl<'a, const N: usize> Model<'a, N> {
    /// `texels` has one level for each place of `size`, and the first axis runs fastest.
    pub fn new(size: [usize; N], texels: &'a [f32], filter: Filter, edge: Edge) -> Self {
        Self { size, texels, filter, edge }
    }

    /// What a read at these normalized coordinates may give. There are several answers only where a
    /// rounding decides which texel is the nearest.
    pub fn read(&self, coordinates: [f64; N]) -> Vec<Reading> {
        let place: [f64; N] = from_fn(|axis| coordinates[axis] * self.size[axis] as f64);
        // How many texels from `place` the hardware may really read.
        let longest = self.size.into_iter().fold(1, usize::max);
        let doubt = STEP + COORDINATE_ERROR * longest as f64;

        if self.filter == Filter::Nearest {
            let exactly = |cell| Reading { level: self.texel(cell), tolerance: LEVEL_ERROR };
            return cells_within(place, doubt).map(exactly).collect();
        }

        let mut level = 0.0;
        let mut darkest = f64::INFINITY;
        let mut brightest = f64::NEG_INFINITY;
        for cell in cells_within(place, 0.5 + doubt) {
            // A texel's weight falls from 1 at its own centre to 0 at its neighbours'.
            let weight =
                |axis: usize| (1.0 - (cell[axis] as f64 + 0.5 - place[axis]).abs()).max(0.0);
            let texel = self.texel(cell);
            level += texel * (0..N).map(weight).product::<f64>();
            darkest = darkest.min(texel);
            brightest = brightest.max(texel);
        }
        // A wrong place or a rounded weight only moves weight from one of these texels to another.
        let moved = N as f64 * (doubt + 2.0 * STEP);
        vec![Reading { level, tolerance: moved * (brightest - darkest) + LEVEL_ERROR }]
    }

    /// The level of a cell, which may lie beyond an edge.
    fn texel(&self, cell: [i64; N]) -> f64 {
        let mut index = 0;
        for (at, side) in cell.into_iter().zip(self.size.map(|side| side as i64)).rev() {
            let (copy, offset) = (at.div_euclid(side), at.rem_euclid(side));
            let inside = match self.edge {
                Edge::Border if copy != 0 => return 0.0,
                Edge::Clamp => at.clamp(0, side - 1),
                Edge::Mirror if copy % 2 != 0 => side - 1 - offset,
                _ => offset,
            };
            index = index * side + inside;
        }
        self.texels[index as usize].into()
    }
}

impl Model<'_, 2> {
    /// What may be read for a point that is `right` and `down` of the middle, in texels, once the
    /// picture is turned anticlockwise by `radians`.
    pub fn read_turned(&self, [right, down]: [f64; 2], radians: f64) -> Vec<Reading> {
        let [width, height] = self.size.map(|side| side as f64);
        let radius = right.hypot(down);
        let bearing = down.atan2(right) + radians;
        self.read([0.5 + radius * bearing.cos() / width, 0.5 + radius * bearing.sin() / height])
    }
}

/// The cells that a box touches, which reaches this far from `place` along each axis.
fn cells_within<const N: usize>(place: [f64; N], reach: f64) -> impl Iterator<Item = [i64; N]> {
    let [first, last] = [-reach, reach].map(|shift| place.map(|at| (at + shift).floor() as i64));
    std::iter::successors(Some(first), move |&(mut cell)| {
        let axis = (0..N).find(|&axis| cell[axis] < last[axis])?;
        cell[axis] += 1;
        cell[..axis].copy_from_slice(&first[..axis]);
        Some(cell)
    })
}

impl Reading {
    /// Whether `level` is close enough. A NaN never is.
    pub fn allows(&self, level: f32) -> bool {
        (f64::from(level) - self.level).abs() <= self.tolerance
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.5} ± {:.5}", self.level, self.tolerance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels<const N: usize>(model: Model<N>, coordinates: [f64; N]) -> Vec<f64> {
        model.read(coordinates).iter().map(|reading| reading.level).collect()
    }

    #[test]
    fn each_edge_continues_a_row_in_its_own_way() {
        for (edge, expected) in [
            (Edge::Wrap, [1.0, 2.0, 1.0, 2.0, 1.0, 2.0]),
            (Edge::Clamp, [1.0, 1.0, 1.0, 2.0, 2.0, 2.0]),
            (Edge::Mirror, [2.0, 1.0, 1.0, 2.0, 2.0, 1.0]),
            (Edge::Border, [0.0, 0.0, 1.0, 2.0, 0.0, 0.0]),
        ] {
            let model = Model::new([2], &[1.0, 2.0], Filter::Nearest, edge);
            let row = [-0.75, -0.25, 0.25, 0.75, 1.25, 1.75].map(|at| levels(model, [at])[0]);
            assert_eq!(row, expected, "{edge:?}");
        }
    }

    #[test]
    fn only_on_a_boundary_will_either_neighbour_do() {
        let model = Model::new([2], &[1.0, 2.0], Filter::Nearest, Edge::Clamp);
        assert_eq!(levels(model, [0.501]), [1.0, 2.0]);
        assert_eq!(levels(model, [0.503]), [2.0]);
    }

    #[test]
    fn a_volume_blends_along_all_three_axes() {
        let texels: [f32; 8] = from_fn(|index| index as f32);
        let model = Model::new([2; 3], &texels, Filter::Linear, Edge::Clamp);
        assert_eq!(levels(model, [0.375, 0.5, 0.625]), [0.25 + 2.0 * 0.5 + 4.0 * 0.75]);
    }
}
