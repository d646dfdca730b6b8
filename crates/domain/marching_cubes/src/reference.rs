//! Marching cubes on the host, cell by cell and in `f64`. It shares only the table of cases with the
//! kernels, and a watertight mesh vouches for that.

use std::array::from_fn;

use kernels::cases::Patch;
use kernels::{MARGIN, Point};
use rayon::prelude::*;
use simt::vector::Vec3;

use crate::grid::Levels;

type Vector = Vec3<f64>;

pub(crate) struct Reference {
    /// The triangles of each cell.
    pub(crate) counts: Vec<u8>,
    pub(crate) vertices: Vec<Expected>,
}

#[derive(Clone, Copy)]
pub(crate) struct Expected {
    pub(crate) position: Vector,
    pub(crate) normal: Vector,
    /// What rounding to `f32` can do to the normal. It is more for a thin triangle or a flat field.
    pub(crate) normal_error: f64,
}

/// What rounding to `f32` can do to a coordinate.
pub(crate) fn position_error(levels: &Levels) -> f64 {
    f64::from(f32::EPSILON) * (levels.size().into_iter().fold(0, usize::max) + 4) as f64
}

pub(crate) fn march(levels: &Levels, isovalue: f32, is_smooth: bool) -> Reference {
    let [width, height, depth] = levels.size().map(|side| side as u32);
    let marcher = Marcher { levels, isovalue, is_smooth };
    let table = Patch::table();
    let march_row = |row: u32| {
        let (y, z) = (row % height, row / height);
        let mut counts = vec![0; width as usize];
        let mut vertices = Vec::new();
        for x in (0..width - 1).filter(|_| y + 1 < height && z + 1 < depth) {
            let patch = table[marcher.case([x, y, z])];
            counts[x as usize] = patch.count() as u8;
            for triangle in (0..patch.count()).map(|index| patch.triangle(index)) {
                let ends =
                    |vertex| triangle.edge(vertex).ends().map(|[a, b, c]| [x + a, y + b, z + c]);
                vertices.extend(marcher.triangle(from_fn(ends)));
            }
        }
        (counts, vertices)
    };
    let (counts, vertices): (Vec<_>, Vec<_>) =
        (0..height * depth).into_par_iter().map(march_row).unzip();
    Reference { counts: counts.concat(), vertices: vertices.concat() }
}

struct Marcher<'a> {
    levels: &'a Levels,
    isovalue: f32,
    is_smooth: bool,
}

impl Marcher<'_> {
    fn case(&self, [x, y, z]: Point) -> usize {
        let is_inside =
            |c: &u32| self.levels.at([x + (c & 1), y + (c >> 1 & 1), z + (c >> 2)]) > self.isovalue;
        (0..8).filter(is_inside).map(|corner| 1 << corner).sum()
    }

    fn triangle(&self, edges: [[Point; 2]; 3]) -> [Expected; 3] {
        let positions @ [a, b, c] =
            edges.map(|edge| self.at_crossing(edge, |point| Vec3::from(point).map(f64::from)));
        let across = (b - a).cross(c - a);
        let face_error = 8.0 * position_error(self.levels) / across.length();
        from_fn(|vertex| {
            let downhill = self.at_crossing(edges[vertex], |point| self.downhill(point));
            let slope = downhill.length();
            let (normal, normal_error) = match slope * 32.0 {
                _ if !self.is_smooth => (across, face_error),
                ..0.99 => (across, face_error),
                // The kernel may take either normal here.
                ..1.01 => (downhill, 2.0),
                _ => (downhill, 1e-5 + 2e-4 / slope),
            };
            Expected { position: positions[vertex], normal: normal.normalize(), normal_error }
        })
    }

    /// Some property of the points, interpolated to where the surface crosses an edge.
    fn at_crossing(&self, edge: [Point; 2], property: impl Fn(Point) -> Vector) -> Vector {
        let [from, to] =
            edge.map(|point| f64::from(self.levels.at(point)) - f64::from(self.isovalue));
        let share = (from / (from - to)).clamp(MARGIN.into(), (1.0 - MARGIN).into());
        property(edge[0]) * (1.0 - share) + property(edge[1]) * share
    }

    fn downhill(&self, point: Point) -> Vector {
        let beside = |axis: usize, step: i32| {
            let mut place = point;
            place[axis] =
                point[axis].saturating_add_signed(step).min(self.levels.size()[axis] as u32 - 1);
            f64::from(self.levels.at(place))
        };
        Vector::from(from_fn(|axis| beside(axis, -1) - beside(axis, 1)))
    }
}
