//! The function whose isosurface is wanted, and the triangles that are cut from it.

use simt::math::fma;
use simt::prelude::*;
use simt::vector::{Vec3, Vec4};

use crate::cases::{Edge, Triangle};

/// A vertex stays this share of its edge away from both ends, so that no triangle loses its area.
pub const MARGIN: f32 = 1.0 / 256.0;

/// A point of the grid. It also names the cell that has it as its lowest corner.
pub type Point = [u32; 3];

/// A level at each point of a grid, and the level at which the surface lies. Higher ones are inside.
#[derive(Clone, Copy, simt::Param)]
pub struct Field {
    /// A sampled volume. With `is_tangle`, it is not read.
    pub voxels: View<u8>,
    /// The number of points along each side.
    pub size: [u32; 3],
    /// Whether the levels come from the formula [`tangle`].
    pub is_tangle: bool,
    /// The *isovalue*, from 0 to 255 as the levels are.
    pub isovalue: f32,
}

/// Where the triangles go: three vertices for each, in the grid's coordinates.
#[derive(Clone, Copy, simt::Param)]
pub struct Mesh {
    /// Each vertex's x, y, z and 1.
    pub positions: ViewMut<Vec4<f32>>,
    /// Its normal, which points outwards and has length 1, and then 0.
    pub normals: ViewMut<Vec4<f32>>,
    /// Whether normals follow the field's gradient. Otherwise each is its triangle's own.
    pub is_smooth: bool,
}

/// The *tangle cube*: a quartic whose surface has five holes. It is negative on the grid's faces.
#[inline(always)]
pub fn tangle(point: Point, size: [u32; 3]) -> f32 {
    let term = |axis: usize| {
        let at = point[axis] as f32 * (6.0 / (size[axis] - 1) as f32) - 3.0;
        at * at * (at * at - 5.0)
    };
    51.0 - 25.5 * (term(0) + term(1) + term(2) + 11.8)
}

impl Field {
    /// The level at one point.
    #[inline(always)]
    pub fn level(&self, point @ [x, y, z]: Point) -> f32 {
        if self.is_tangle {
            return tangle(point, self.size);
        }
        self.voxels.get((z * self.size[1] + y) * self.size[0] + x).into()
    }

    /// The point with this index. x runs fastest.
    #[inline(always)]
    pub fn point(&self, index: u32) -> Point {
        let [width, height, _] = self.size;
        [index % width, index / width % height, index / width / height]
    }

    /// A bit for each corner of a cell that is inside. The last point of a row has no cell, and gives 0.
    #[inline(always)]
    pub fn case(&self, [x, y, z]: Point) -> u32 {
        let [width, height, depth] = self.size;
        let mut case = 0;
        if x + 1 < width && y + 1 < height && z + 1 < depth {
            unroll!(for corner in 0..8 {
                let corner = corner as u32;
                let level = self.level([x + corner % 2, y + corner / 2 % 2, z + corner / 4]);
                case |= u32::from(level > self.isovalue) << corner;
            });
        }
        case
    }

    /// Writes triangle number `index` of the mesh.
    #[inline(always)]
    pub fn cut(&self, cell: Point, triangle: Triangle, mesh: Mesh, index: u32) {
        let crossings = [
            self.crossing(cell, triangle.edge(0)),
            self.crossing(cell, triangle.edge(1)),
            self.crossing(cell, triangle.edge(2)),
        ];
        let [a, b, c] = [crossings[0].position(), crossings[1].position(), crossings[2].position()];
        let face_normal = (b - a).cross(c - a);

        unroll!(for vertex in 0..3 {
            let Crossing { low, high, share } = crossings[vertex];
            let mut normal = face_normal;
            if mesh.is_smooth {
                let downhill = self.downhill(low) * (1.0 - share) + self.downhill(high) * share;
                // The gradient has no direction at a saddle.
                if downhill.length_squared() > 1.0 / 1024.0 {
                    normal = downhill;
                }
            }
            let at = 3 * index as usize + vertex;
            mesh.positions.set(at, [a, b, c][vertex].extend(1.0));
            mesh.normals.set(at, normal.normalize().extend(0.0));
        });
    }

    /// Four cells share an edge. All go from its lower end to its upper, and so get the same bits.
    #[inline(always)]
    fn crossing(&self, [x, y, z]: Point, edge: Edge) -> Crossing {
        let [low, high] = edge.ends();
        let low = [x + low[0], y + low[1], z + low[2]];
        let high = [x + high[0], y + high[1], z + high[2]];
        let (from, to) = (self.level(low), self.level(high));
        let share = ((self.isovalue - from) / (to - from)).clamp(MARGIN, 1.0 - MARGIN);
        Crossing { low, high, share }
    }

    /// The negative gradient, by central differences.
    #[inline(always)]
    fn downhill(&self, point: Point) -> Vec3<f32> {
        let mut falls = [0.0; 3];
        unroll!(for axis in 0..3 {
            let (mut before, mut after) = (point, point);
            before[axis] = point[axis].saturating_sub(1);
            after[axis] = (point[axis] + 1).min(self.size[axis] - 1);
            falls[axis] = self.level(before) - self.level(after);
        });
        falls.into()
    }
}

/// Where the surface crosses an edge.
#[derive(Clone, Copy)]
struct Crossing {
    low: Point,
    high: Point,
    share: f32,
}

impl Crossing {
    #[inline(always)]
    fn position(&self) -> Vec3<f32> {
        let along = |low: u32, high: u32| fma((high - low) as f32, self.share, low as f32);
        Vec3::from(self.low).zip_with(self.high.into(), along)
    }
}
