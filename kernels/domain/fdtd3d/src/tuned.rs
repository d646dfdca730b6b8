//! The same step, with the memory kept busy.
//!
//! [`step_in_tiles`](crate::step_in_tiles) waits for memory at every plane, with few loads in flight.
//! There are three changes:
//!
//! - Asynchronous copies fetch the next planes into a ring in shared memory, while this one is used.
//! - A thread has *quads*, four cells side by side, so that every access moves 16 bytes.
//! - The volume is also cut along z, into slabs, so that there are enough blocks to fill the GPU.

use simt::Pipeline;
use simt::prelude::*;
use simt::space::Space;

use crate::{Layout, RADIUS, weigh, weight};

type Quad = Vec4<f32>;

/// The size of a block of [`step_in_slabs`].
pub const SLAB_THREADS: u32 = THREADS as u32;

/// The quads in a row of a tile, and its rows.
const QUADS: usize = 16;
const ROWS: usize = 32;

/// The quads that a thread has, one below the other.
const STACK: usize = 2;
const THREADS: usize = QUADS * ROWS / STACK;

/// The quads that are loaded of a plane: the tile with the rows above and below it, and one more quad
/// on either side of each of its own rows.
const IN_COLUMNS: usize = QUADS * (ROWS + 2 * RADIUS);
const LOADED: usize = IN_COLUMNS + 2 * ROWS;
/// The most of them that one thread copies.
const COPIES: usize = LOADED.div_ceil(THREADS);

/// The quads from row to row in shared memory. A row starts at a multiple of 128 bytes there too, and
/// the quad to its left is the last of the padding before it.
const PITCH: usize = QUADS + 8;

/// The planes in the ring: one in use, and the others on their way.
const STAGES: usize = 3;

/// How a launch of [`step_in_slabs`] divides the volume.
#[derive(Clone, Copy, Debug)]
pub struct Slabs {
    /// A block for each tile of each slab.
    pub config: LaunchConfig,
    /// The planes in a slab.
    pub depth: u32,
}

impl Slabs {
    /// The slabs that should end soonest on a GPU that holds `resident_blocks` at once.
    ///
    /// Blocks run in *waves* of that many, and a last wave that is nearly empty takes almost as long as
    /// a full one. Thinner slabs fill the waves better, but each also reads four planes on either side.
    pub fn new(layout: Layout, resident_blocks: u32) -> Self {
        let across = layout.width.div_ceil(4 * QUADS as u32);
        let down = layout.height.div_ceil(ROWS as u32);
        let duration = |&depth: &u32| {
            let blocks = u64::from(across * down) * u64::from(layout.depth.div_ceil(depth));
            blocks.div_ceil(resident_blocks.max(1).into()) * (u64::from(depth) + 2 * RADIUS as u64)
        };
        let depth = (1..=layout.depth).min_by_key(duration).unwrap_or(1);
        let config = LaunchConfig::new((across, down, layout.depth.div_ceil(depth)), SLAB_THREADS);
        Self { config, depth }
    }
}

/// One time step. [`Slabs`] gives the launch and `slab_depth`.
#[kernel(max_threads = SLAB_THREADS, min_blocks = 2)]
pub fn step_in_slabs(old: View<f32>, layout: Layout, slab_depth: u32, new: ViewMut<f32>) {
    let ring = shared_array![[Quad; PITCH * (ROWS + 2 * RADIUS)]; STAGES];
    let t = thread::thread_idx_x() as usize % THREADS;
    let left = thread::block_idx_x() as usize * 4 * QUADS;
    let top = thread::block_idx_y() as usize * ROWS;
    let front = thread::block_idx_z() * slab_depth;
    let planes = slab_depth.min(layout.depth - front) + 2 * RADIUS as u32;

    let (column, row) = (t % QUADS, t / QUADS * STACK);
    let (x, y) = (left + 4 * column, top + row);
    let columns_inside = layout.width.saturating_sub(x as u32).min(4);
    let rows_inside = layout.height.saturating_sub(y as u32);
    let row_pitch = (layout.row_pitch() / 4) as u32;
    let mut place = quad_at(layout, [x + RADIUS, y + RADIUS, front as usize + RADIUS]);

    let mut loader = Loader::new(old, layout, [left, top, front as usize], t);
    unroll!(for plane in 0..{ STAGES - 1 } {
        loader.start_next_plane(ring.row(plane));
        loader.pipeline.commit();
    });

    let new_quads = as_quads(new);
    let mut sums = [[Quad::splat(0.0); 2 * RADIUS]; STACK];
    for plane in 0..planes {
        // After the barrier everyone's copies of this plane have landed, and nobody still reads the
        // one before. So its place in the ring can take another.
        loader.pipeline.wait::<{ STAGES - 2 }>();
        thread::sync_threads();
        let ahead = plane + STAGES as u32 - 1;
        if ahead < planes {
            loader.start_next_plane(ring.row(ahead % STAGES as u32));
        }
        loader.pipeline.commit();

        // This plane gives the last term to the one four before it.
        let tile = ring.row(plane % STAGES as u32);
        let first = row * PITCH + column;
        let load = |right: usize, down: usize| tile.get(first + (down * PITCH + right - 1));
        let mut middle = [Quad::splat(0.0); STACK + 2 * RADIUS];
        unroll!(for k in 0..STACK {
            middle[RADIUS + k] = load(1, RADIUS + k);
        });
        if plane >= 2 * RADIUS as u32 {
            unroll!(for k in 0..STACK {
                let finished = middle[RADIUS + k].mul_add(weight(RADIUS), sums[k][0]);
                if (k as u32) < rows_inside {
                    store(new_quads, place + k as u32 * row_pitch, columns_inside, finished);
                }
            });
            place += loader.plane_pitch;
        }

        // The thread's quads share the rows above and below them, which saves a third of the loads.
        unroll!(for k in 0..RADIUS {
            middle[k] = load(1, k);
            middle[RADIUS + STACK + k] = load(1, RADIUS + STACK + k);
        });
        unroll!(for k in 0..STACK {
            let row = [load(0, RADIUS + k), middle[RADIUS + k], load(2, RADIUS + k)];
            add_plane(&mut sums[k], row[1], sum_within_plane(row, |y| middle[k + y]));
        });
    }
}

/// The number of the quad that starts at this cell. With 32 bits it takes one register and not two.
#[inline(always)]
fn quad_at(layout: Layout, cell: [usize; 3]) -> u32 {
    (layout.index(cell) / 4) as u32
}

#[inline(always)]
fn as_quads<S: Space>(cells: View<f32, S>) -> View<Quad, S> {
    let (before, quads, _) = cells.align_to();
    simt::require(before.is_empty(), c"a volume must be aligned to 16 bytes");
    simt::require(quads.len() <= u32::MAX as usize, c"a volume must be under 64 GiB");
    quads
}

/// One thread's share of copying a tile with its halo, plane after plane.
struct Loader {
    pipeline: Pipeline,
    quads: View<Quad>,
    /// Where its quads of the next plane are, and how far it is from there to the plane after.
    sources: [u32; COPIES],
    plane_pitch: u32,
    /// Where they go in shared memory.
    targets: [u32; COPIES],
    thread: usize,
}

impl Loader {
    /// `corner` is that of the tile's halo.
    #[inline(always)]
    fn new(old: View<f32>, layout: Layout, corner: [usize; 3], thread: usize) -> Self {
        let quads = as_quads(old);
        let mut sources = [0; COPIES];
        let mut targets = [0; COPIES];
        unroll!(for k in 0..COPIES {
            let (column, row) = loaded_place(thread + k * THREADS);
            targets[k] = (row * PITCH + column - 1) as u32;
            // A tile can reach beyond the halo. What is loaded for it there is never used.
            let x = (corner[0] + 4 * column).min(layout.row_pitch() - 4);
            let y = (corner[1] + row).min(layout.height as usize + 2 * RADIUS - 1);
            sources[k] = quad_at(layout, [x, y, corner[2]]);
        });
        let plane_pitch = (layout.plane_pitch() / 4) as u32;
        Self { pipeline: Pipeline::default(), quads, sources, targets, plane_pitch, thread }
    }

    #[inline(always)]
    fn start_next_plane(&mut self, tile: Shared<Quad>) {
        unroll!(for k in 0..COPIES {
            if self.thread + k * THREADS < LOADED {
                self.pipeline.copy(tile, self.targets[k], self.quads, self.sources[k]);
            }
            self.sources[k] += self.plane_pitch;
        });
    }
}

/// The column and row of one of the quads that are loaded, counted from the corner of the halo.
///
/// The quads at the sides come last. If they stood in their rows, a warp's copies would straddle cache
/// lines, and the L2 cache would be asked for many sectors twice.
#[inline(always)]
fn loaded_place(quad: usize) -> (usize, usize) {
    match quad.checked_sub(IN_COLUMNS) {
        None => (1 + quad % QUADS, quad / QUADS),
        Some(side) => (side % 2 * (QUADS + 1), RADIUS + side / 2 % ROWS),
    }
}

/// Drops the first of the queue of `sums`, which is finished, and adds this plane's terms to the eight
/// planes that follow it.
///
/// Keeping sums, where the tiled kernel keeps inputs, means that a plane is needed only once. And the
/// queue moves up at no cost, since a multiply-add can write another register than it reads.
#[inline(always)]
fn add_plane(sums: &mut [Quad; 2 * RADIUS], own: Quad, within_plane: Quad) {
    unroll!(for k in 0..{ 2 * RADIUS - 1 } {
        sums[k] = match (k + 1).abs_diff(RADIUS) {
            0 => sums[k + 1] + within_plane,
            distance => own.mul_add(weight(distance), sums[k + 1]),
        };
    });
    sums[2 * RADIUS - 1] = own * weight(RADIUS);
}

/// The stencil's sum along x and y, for the middle quad of `row`. That is also `column(RADIUS)`.
#[inline(always)]
fn sum_within_plane(row: [Quad; 3], column: impl Fn(usize) -> Quad) -> Quad {
    let along_x = |x: usize| row[x / 4].0[x % 4];
    let mut sums = [0.0; 4];
    unroll!(for cell in 0..4 {
        let x = 4 + cell;
        let along_y = |y: usize| column(y).0[cell];
        sums[cell] = weigh(along_x(x), |distance| {
            (along_x(x - distance) + along_x(x + distance))
                + (along_y(RADIUS - distance) + along_y(RADIUS + distance))
        });
    });
    Vec4(sums)
}

/// Stores the first `count` cells of a quad. The others are in the halo, and keep their values.
#[inline(always)]
fn store(new: ViewMut<Quad>, place: u32, count: u32, cells: Quad) {
    if count == 4 {
        new.set(place, cells);
    } else if count > 0 {
        let mut quad = new.get(place);
        unroll!(for k in 0..3 {
            if k < count as usize {
                quad.0[k] = cells.0[k];
            }
        });
        new.set(place, quad);
    }
}
