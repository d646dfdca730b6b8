//! What all the kernels have in common: where the tiles are, and how two of them are multiplied.

use simt::Pipeline;
use simt::prelude::*;
use simt::space::Space;

/// The side of a tile. A block computes one tile of C.
pub const TILE: u32 = 16;

/// The threads that compute: one for each element of the tile.
pub const THREADS: u32 = TILE * TILE;

/// The steps that the kernels with several stages have room for.
pub(crate) const STAGES: usize = 4;

/// Room for one step: a tile of A, and then a tile of B.
pub(crate) type Stage = [f32; 2 * THREADS as usize];

/// The sizes that the grid does not tell.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Shape {
    /// A's width, which is B's height.
    pub depth: u32,
    /// The width of B and of C.
    pub columns: u32,
}

impl Shape {
    /// How many pairs of tiles a block multiplies.
    #[inline(always)]
    pub(crate) fn steps(self) -> usize {
        (self.depth / TILE) as usize
    }

    /// Writes the calling thread's element of C.
    #[inline(always)]
    pub(crate) fn store(self, c: ViewMut<f32>, sum: f32) {
        let (y, x) = place_in_tile();
        let (row, column) = (thread::block_idx_y() * TILE + y, thread::block_idx_x() * TILE + x);
        c.set(row as usize * self.columns as usize + column as usize, sum);
    }
}

/// A and B in chunks of type `C`, which a team of `TEAM` neighbouring threads fetches.
#[derive(Clone, Copy)]
pub(crate) struct Source<C, const TEAM: u32 = THREADS> {
    a: View<C>,
    b: View<C>,
    shape: Shape,
}

impl<C: Element, const TEAM: u32> Source<C, TEAM> {
    const FLOATS: u32 = (size_of::<C>() / size_of::<f32>()) as u32;

    #[inline(always)]
    pub(crate) fn new(a: View<f32>, b: View<f32>, shape: Shape) -> Self {
        Self { a: in_chunks(a), b: in_chunks(b), shape }
    }

    /// Fetches the caller's share of `step` with loads and stores. A store waits for its load.
    #[inline(always)]
    pub(crate) fn load(self, step: usize, stage: Shared<f32>) {
        self.for_each_chunk(step, stage, |to, at, from, index| to.set(at, from.get(index)));
    }

    /// Starts copies of the caller's share of `step`, and does not wait.
    #[inline(always)]
    pub(crate) fn start(self, step: usize, stage: Shared<f32>, copies: &mut Pipeline) {
        self.for_each_chunk(step, stage, |to, at, from, index| copies.copy(to, at, from, index));
    }

    #[inline(always)]
    fn for_each_chunk(
        self,
        step: usize,
        stage: Shared<f32>,
        mut copy: impl FnMut(Shared<C>, u32, View<C>, usize),
    ) {
        let in_row = TILE / Self::FLOATS;
        let in_tile = THREADS / Self::FLOATS;
        let a_width = (self.shape.depth / Self::FLOATS) as usize;
        let b_width = (self.shape.columns / Self::FLOATS) as usize;
        let stage = in_chunks(stage);
        let step = step as u32;
        // With wide chunks a tile has fewer than a block has threads, and the rest have nothing to do.
        let mut chunk = thread::thread_idx_x() % TEAM;
        while chunk < in_tile {
            let (y, x) = (chunk / in_row, chunk % in_row);
            let index = |tile_y: u32, tile_x: u32, width: usize| {
                (tile_y * TILE + y) as usize * width + (tile_x * in_row + x) as usize
            };
            copy(stage, chunk, self.a, index(thread::block_idx_y(), step, a_width));
            copy(stage, in_tile + chunk, self.b, index(step, thread::block_idx_x(), b_width));
            chunk += TEAM;
        }
    }
}

/// Adds to `sum` the calling thread's row of the stage's A times its column of the stage's B.
#[inline(always)]
pub(crate) fn multiply(stage: Shared<f32>, mut sum: f32) -> f32 {
    let (y, x) = place_in_tile();
    unroll!(for k in 0..{ TILE as usize } {
        let k = k as u32;
        sum = math::fma(stage.get(y * TILE + k), stage.get(THREADS + k * TILE + x), sum);
    });
    sum
}

/// The row is below `TILE` anyway. Saying so lets the compiler drop the bounds checks in `multiply`.
#[inline(always)]
fn place_in_tile() -> (u32, u32) {
    let t = thread::thread_idx_x();
    (t / TILE % TILE, t % TILE)
}

/// Buffers and stages start at multiples of 16 bytes and hold whole tiles, so nothing is left over.
#[inline(always)]
fn in_chunks<C: Element, S: Space>(floats: View<f32, S>) -> View<C, S> {
    floats.align_to().1
}
