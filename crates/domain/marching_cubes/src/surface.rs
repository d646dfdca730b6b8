//! A mesh on the host, and what can be said of it with no knowledge of how it was made.

use rayon::prelude::*;
use simt::vector::{Vec3, Vec4};

pub(crate) type Vertex = Vec4<f32>;

/// Three vertices for each triangle.
#[derive(Debug)]
pub(crate) struct Surface {
    pub(crate) positions: Vec<Vertex>,
    pub(crate) normals: Vec<Vertex>,
}

/// A position's bits. Two vertices are one only if these are equal.
type Key = [u32; 3];

impl Surface {
    /// A verdict for each side of each triangle. The mesh is *watertight*, and its triangles all face
    /// one way, if each side runs once in each direction.
    pub(crate) fn seams(&self) -> Vec<Result<(), String>> {
        let triangles = self.positions.as_chunks::<3>().0.iter().map(|corners| corners.map(key));
        let mut sides = Vec::from_iter(triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]));
        sides.par_sort_unstable();
        let verdict = |(index, &[from, to]): (usize, &[Key; 2])| {
            let problem = if sides.get(index + 1) == Some(&[from, to]) {
                "is a side of two triangles in one direction"
            } else if sides.binary_search(&[to, from]).is_err() {
                "has no neighbour"
            } else {
                return Ok(());
            };
            Err(format!(
                "from {:?} to {:?} {problem}",
                from.map(f32::from_bits),
                to.map(f32::from_bits)
            ))
        };
        sides.par_iter().enumerate().map(verdict).collect()
    }

    /// Vertices, less edges, plus triangles. A closed surface has 2, less 2 for each hole through it.
    pub(crate) fn euler_characteristic(&self) -> isize {
        let mut vertices = Vec::from_iter(self.positions.iter().copied().map(key));
        vertices.par_sort_unstable();
        vertices.dedup();
        let triangles = self.positions.len() as isize / 3;
        vertices.len() as isize - 3 * triangles / 2 + triangles
    }

    pub(crate) fn area(&self) -> f64 {
        self.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    /// What it encloses. It is negative if the triangles face inwards.
    pub(crate) fn volume(&self) -> f64 {
        self.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    /// A binary STL file, in which a cell has the sides `scale`.
    pub(crate) fn stl(&self, scale: [f32; 3]) -> Vec<u8> {
        let mut bytes = format!("{:80}", "marching_cubes").into_bytes();
        bytes.extend((self.positions.len() as u32 / 3).to_le_bytes());
        for triangle in self.triangles() {
            let [a, b, c] = triangle.map(|corner| corner * Vec3::from(scale).map(f64::from));
            let vectors = [(b - a).cross(c - a).normalize(), a, b, c];
            let numbers = vectors.into_iter().flat_map(Vec3::to_array);
            bytes.extend(numbers.flat_map(|number| (number as f32).to_le_bytes()));
            // The length of the attributes.
            bytes.extend([0, 0]);
        }
        bytes
    }

    fn triangles(&self) -> impl Iterator<Item = [Vec3<f64>; 3]> {
        let widen = |vertex: Vertex| vertex.truncate().map(f64::from);
        self.positions.as_chunks::<3>().0.iter().map(move |corners| corners.map(widen))
    }
}

fn key(position: Vertex) -> Key {
    position.truncate().to_array().map(f32::to_bits)
}

#[cfg(test)]
mod tests {
    use kernels::cases::{MOST_TRIANGLES, Patch};

    use super::*;

    /// The surface around the points that `is_inside`, with each vertex in the middle of its edge.
    fn surface_around(is_inside: impl Fn([u32; 3]) -> bool, table: &[Patch; 256]) -> Surface {
        let mut positions = Vec::new();
        for [x, y, z] in (0..64).map(|cell| [cell % 4, cell / 4 % 4, cell / 16]) {
            let corner =
                |c: u32| usize::from(is_inside([x + c % 2, y + c / 2 % 2, z + c / 4])) << c;
            let patch = table[(0..8).map(corner).sum::<usize>()];
            for vertex in 0..3 * patch.count() {
                let [low, high] = patch.triangle(vertex / 3).edge(vertex as usize % 3).ends();
                let doubled = Vec3::new(x, y, z) * 2 + low.into() + high.into();
                positions.push(doubled.map(|at| at as f32 / 2.0).extend(1.0));
            }
        }
        Surface { positions, normals: Vec::new() }
    }

    /// Two cells that share a face have twelve corners. This tries all their patterns, along each axis.
    #[test]
    fn any_two_neighbouring_cases_give_a_watertight_mesh_that_faces_outwards() {
        let table = Patch::table();
        assert_eq!(table.iter().map(|patch| patch.count()).max(), Some(MOST_TRIANGLES as u32));
        (0..3 * 4095).into_par_iter().for_each(|trial| {
            let pattern = trial / 3 + 1;
            let is_inside = |mut point: [u32; 3]| {
                point.rotate_left(trial % 3);
                let [x, y, z] = point.map(|at| at.wrapping_sub(1));
                x < 2 && y < 2 && z < 3 && pattern >> (4 * z + 2 * y + x) & 1 == 1
            };
            let surface = surface_around(is_inside, &table);
            assert_eq!(surface.seams().into_iter().find(Result::is_err), None, "{pattern:#x}");
            assert!(surface.volume() > 0.0, "{pattern:#x}");
        });
    }

    #[test]
    fn a_hole_a_flipped_triangle_and_a_crack_of_one_bit_are_all_found() {
        let damages: [fn(&mut Vec<Vertex>); 3] = [
            |positions| positions.truncate(21),
            |positions| positions.swap(0, 1),
            |positions| positions[5].x = positions[5].x.next_up(),
        ];
        for damage in damages {
            let mut octahedron = surface_around(|point| point == [1; 3], &Patch::table());
            assert_eq!((octahedron.euler_characteristic(), octahedron.positions.len()), (2, 24));
            damage(&mut octahedron.positions);
            assert!(octahedron.seams().iter().any(Result::is_err));
        }
    }
}
