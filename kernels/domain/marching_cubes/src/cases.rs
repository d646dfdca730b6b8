//! The 256 ways that a surface can cut a cube, worked out from first principles.
//!
//! Corner `c` lies at `(c & 1, c >> 1 & 1, c >> 2)`, and bit `c` of a *case* says whether it is inside.
//!
//! On each face, a segment cuts off each run of inside corners. That depends on the face alone, so the
//! two cubes that share it agree, and the mesh has no holes. The segments join into loops, and each
//! loop is filled with a fan of triangles.

/// A cube has no more triangles than this.
pub const MOST_TRIANGLES: usize = 5;

const EDGES: usize = 12;

/// The corners of each face, anticlockwise as seen from outside the cube.
const FACES: [[u8; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// One of a cube's twelve edges: four times its axis, and then its place along the next two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge(u32);

impl Edge {
    fn between(corner: u8, other: u8) -> Self {
        let axis = (corner ^ other).ilog2();
        let along = |axis: u32| u32::from(corner) >> (axis % 3) & 1;
        Self(4 * axis + 2 * along(axis + 2) + along(axis + 1))
    }

    /// The coordinates of its lower and its upper end, each 0 or 1.
    #[inline(always)]
    pub fn ends(self) -> [[u32; 3]; 2] {
        let (next, last) = (self.0 & 1, self.0 >> 1 & 1);
        let end = |own: u32| match self.0 / 4 {
            0 => [own, next, last],
            1 => [last, own, next],
            _ => [next, last, own],
        };
        [end(0), end(1)]
    }

    fn shares_a_face_with(self, other: Self) -> bool {
        let ends = [self.ends(), other.ends()];
        (0..3).any(|axis| ends.as_flattened().iter().all(|end| end[axis] == ends[0][0][axis]))
    }
}

/// The edges that a triangle's vertices lie on, anticlockwise as seen from outside, in four bits each.
#[derive(Clone, Copy, Debug, simt::Element)]
#[repr(C)]
pub struct Triangle(u32);

impl Triangle {
    /// The edge of vertex 0, 1 or 2.
    #[inline(always)]
    pub fn edge(self, vertex: usize) -> Edge {
        Edge(self.0 >> (4 * vertex) & 0xf)
    }
}

/// The triangles of one case in 12 bits each, and their number in the top four.
#[derive(Clone, Copy, Debug, Default, simt::Element)]
#[repr(C)]
pub struct Patch(u64);

impl Patch {
    /// The table that the kernels take, with a patch for each case.
    pub fn table() -> [Self; 256] {
        core::array::from_fn(|case| Self::of_case(case as u8))
    }

    /// The number of triangles.
    #[inline(always)]
    pub fn count(self) -> u32 {
        (self.0 >> 60) as u32
    }

    /// One of them.
    #[inline(always)]
    pub fn triangle(self, index: u32) -> Triangle {
        Triangle((self.0 >> (12 * index)) as u32 & 0xfff)
    }

    fn of_case(case: u8) -> Self {
        let mut patch = Self::default();
        let mut successors = segments(case);
        for start in 0..EDGES {
            let mut ring = [Edge(0); EDGES];
            let mut len = 0;
            let mut at = start;
            while let Some(next) = successors[at].take() {
                ring[len] = next;
                len += 1;
                at = next.0 as usize;
            }
            if len > 0 {
                patch.fill(&mut ring[..len]);
            }
        }
        patch
    }

    /// Adds a fan over one loop.
    ///
    /// Its apex is chosen so that no diagonal lies in a face. The next cube could draw the same
    /// diagonal there, and four triangles would meet at one edge.
    fn fill(&mut self, ring: &mut [Edge]) {
        let len = ring.len();
        for _ in 0..len {
            if ring[2..len - 1].iter().any(|&end| end.shares_a_face_with(ring[0])) {
                ring.rotate_left(1);
            }
        }
        for pair in ring[1..].windows(2) {
            let triangle = ring[0].0 | pair[0].0 << 4 | pair[1].0 << 8;
            self.0 += (u64::from(triangle) << (12 * self.count())) + (1 << 60);
        }
    }
}

/// For each edge that the surface crosses, the edge where the segment that starts there ends.
fn segments(case: u8) -> [Option<Edge>; EDGES] {
    let is_inside = |corner: u8| case >> corner & 1 == 1;
    let mut successors = [None; EDGES];
    for face in FACES {
        let corner = |index: usize| face[index % 4];
        for before in (0..4).filter(|&at| !is_inside(corner(at)) && is_inside(corner(at + 1))) {
            let mut last = before + 1;
            while is_inside(corner(last + 1)) {
                last += 1;
            }
            let entry = Edge::between(corner(before), corner(before + 1));
            successors[entry.0 as usize] = Some(Edge::between(corner(last), corner(last + 1)));
        }
    }
    successors
}
