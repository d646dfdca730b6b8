//! The default volume: a buckminsterfullerene, which is a cage of 60 carbon atoms, around one more atom.
//!
//! It is a drawing made of soft balls, and no computed electron density.

use rayon::prelude::*;
use simt::vector::Vec3;

use crate::Volume;

type Point = Vec3<f32>;

/// From the centre to each atom of the cage. The volume reaches from -1 to 1.
const CAGE_RADIUS: f32 = 0.78;

/// A level that falls smoothly from `peak` at the centre to 0 at `radius`.
struct Ball {
    centre: Point,
    radius: f32,
    peak: f32,
}

impl Volume {
    /// The molecule, stretched to fill a cube whatever the size. Its outermost voxels are 0 from 32 a side on.
    pub fn molecule(size: [usize; 3]) -> Self {
        let [width, height, depth] = size;
        let balls = balls();
        let mut voxels = vec![0; width * height * depth];
        voxels.par_chunks_mut(width * height).enumerate().for_each(|(z, slice)| {
            let mut levels = vec![0.0; slice.len()];
            for ball in &balls {
                ball.add_to_slice(&mut levels, size, z);
            }
            for (voxel, level) in slice.iter_mut().zip(levels) {
                *voxel = (255.0 * level).round() as u8;
            }
        });
        Self { size, spacing: size.map(|side| 1.0 / side as f32), voxels }
    }
}

impl Ball {
    fn add_to_slice(&self, levels: &mut [f32], [width, height, depth]: [usize; 3], z: usize) {
        let coordinate = |at: usize, side: usize| (2 * at + 1) as f32 / side as f32 - 1.0;
        let covered = |centre: f32, side: usize| {
            let voxel = |at: f32| ((at + 1.0) / 2.0 * side as f32) as usize;
            voxel(centre - self.radius)..side.min(voxel(centre + self.radius) + 1)
        };
        if !covered(self.centre.z, depth).contains(&z) {
            return;
        }
        let dz = coordinate(z, depth) - self.centre.z;
        for y in covered(self.centre.y, height) {
            let dy = coordinate(y, height) - self.centre.y;
            for x in covered(self.centre.x, width) {
                let dx = coordinate(x, width) - self.centre.x;
                let fall = 1.0 - (dx * dx + dy * dy + dz * dz) / (self.radius * self.radius);
                levels[y * width + x] += self.peak * fall.max(0.0).powi(3);
            }
        }
    }
}

fn balls() -> Vec<Ball> {
    let atoms = cage();
    let mut balls =
        Vec::from_iter(atoms.iter().map(|&centre| Ball { centre, radius: 0.17, peak: 0.8 }));

    // Each atom has a bond to its three nearest neighbours, which are 0.4 radii away.
    for (index, &from) in atoms.iter().enumerate() {
        for &to in atoms[..index].iter().filter(|&&to| (to - from).length() < 0.5 * CAGE_RADIUS) {
            let places = [0.3, 0.433, 0.567, 0.7].map(|share| from + (to - from) * share);
            balls.extend(places.map(|centre| Ball { centre, radius: 0.1, peak: 0.17 }));
        }
    }

    // The guest has the shape of a d orbital: two lobes, and a ring around its waist.
    for (height, radius) in [(0.26, 0.3), (-0.26, 0.3)] {
        balls.push(Ball { centre: Point::new(0.0, height, 0.0), radius, peak: 1.0 });
    }
    for bead in 0..24 {
        let (sine, cosine) = (bead as f32 / 24.0 * std::f32::consts::TAU).sin_cos();
        balls.push(Ball { centre: Point::new(cosine, 0.0, sine) * 0.3, radius: 0.14, peak: 0.36 });
    }

    // Tilted, it has no mirror plane along an axis, so a flipped picture fails its check.
    balls.into_iter().map(|ball| Ball { centre: tilted(ball.centre), ..ball }).collect()
}

/// The corners of a truncated icosahedron: three points, with all signs and all cyclic shifts.
fn cage() -> Vec<Point> {
    let phi = (1.0 + 5.0f32.sqrt()) / 2.0;
    let mut atoms = Vec::new();
    for seed in [[0.0, 1.0, 3.0 * phi], [1.0, 2.0 + phi, 2.0 * phi], [phi, 2.0, 2.0 * phi + 1.0]] {
        for signs in 0..8 {
            let mut place = [0, 1, 2].map(|axis| seed[axis] * [1.0, -1.0][signs >> axis & 1]);
            for _ in 0..3 {
                place.rotate_left(1);
                let atom = Point::from(place).normalize() * CAGE_RADIUS;
                if !atoms.contains(&atom) {
                    atoms.push(atom);
                }
            }
        }
    }
    atoms
}

fn tilted(point: Point) -> Point {
    let turn = |a: f32, b: f32, angle: f32| {
        let (sine, cosine) = angle.sin_cos();
        (cosine * a - sine * b, sine * a + cosine * b)
    };
    let (x, y) = turn(point.x, point.y, -0.4);
    let (y, z) = turn(y, point.z, 0.15);
    Point::new(x, y, z)
}

#[test]
fn the_cage_has_60_atoms_and_90_bonds() {
    assert_eq!(cage().len(), 60);
    assert_eq!(balls().iter().filter(|ball| ball.radius == 0.1).count(), 4 * 90);
}
