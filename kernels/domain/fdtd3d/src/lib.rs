//! One time step of a star-shaped *stencil*: each cell becomes a weighted sum of itself and its four
//! nearest neighbours in each of the six directions.
//!
//! A *halo* of four cells lies around the volume. It is read and never written, so it is the boundary
//! condition.
#![no_std]

mod tuned;

use simt::prelude::*;
pub use tuned::{SLAB_THREADS, Slabs, step_in_slabs};

/// How far the stencil reaches in each direction, and so the thickness of the halo.
pub const RADIUS: usize = 4;

/// The width of a block of the plain kernels: one warp, along a row.
pub const TILE_WIDTH: u32 = 32;
/// The most rows in a block of [`step_in_tiles`].
pub const MOST_TILE_ROWS: u32 = 16;

/// The cells in a cache line of 128 bytes.
const LINE: usize = 32;

simt::constant! {
    /// The weight of the cell itself, and then that of its six neighbours at each distance.
    pub static COEFFICIENTS: [f32; RADIUS + 1];
}

/// The size of a volume without its halo, and where its cells are in a buffer.
///
/// The rows are padded, so that in each the first cell after the halo starts a cache line.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Layout {
    /// Cells along x, which runs along memory.
    pub width: u32,
    /// Cells along y.
    pub height: u32,
    /// Cells along z.
    pub depth: u32,
}

impl Layout {
    /// The elements from one row to the next.
    #[inline(always)]
    pub fn row_pitch(self) -> usize {
        (self.width as usize + 2 * RADIUS).next_multiple_of(LINE)
    }

    /// The elements from one plane to the next.
    #[inline(always)]
    pub fn plane_pitch(self) -> usize {
        self.row_pitch() * (self.height as usize + 2 * RADIUS)
    }

    /// The elements in a buffer.
    pub fn buffer_len(self) -> usize {
        self.index([0, 0, self.depth as usize + 2 * RADIUS])
    }

    /// Where a cell is. The coordinates count from the halo's corner.
    #[inline(always)]
    pub fn index(self, [x, y, z]: [usize; 3]) -> usize {
        LINE - RADIUS + x + y * self.row_pitch() + z * self.plane_pitch()
    }
}

#[inline(always)]
fn weight(distance: usize) -> f32 {
    COEFFICIENTS.view().get(distance)
}

/// The stencil's sum. `neighbours(distance)` adds up the six cells that are so far from the centre.
#[inline(always)]
fn weigh(centre: f32, neighbours: impl Fn(usize) -> f32) -> f32 {
    let mut sum = weight(0) * centre;
    unroll!(for k in 0..RADIUS {
        sum = math::fma(weight(k + 1), neighbours(k + 1), sum);
    });
    sum
}

/// A thread for each cell, and a block for each tile of each plane. Every cell is loaded 25 times,
/// mostly from the caches.
#[kernel(max_threads = TILE_WIDTH * MOST_TILE_ROWS)]
pub fn step_each_cell(old: View<f32>, layout: Layout, new: ViewMut<f32>) {
    let [x, y] = thread::index_2d();
    if x >= layout.width || y >= layout.height {
        return;
    }
    let cell = layout.index([x, y, thread::block_idx_z()].map(|at| at as usize + RADIUS));
    let both_ways = |offset: usize| old.get(cell - offset) + old.get(cell + offset);
    let neighbours = |distance: usize| {
        both_ways(distance)
            + both_ways(distance * layout.row_pitch())
            + both_ways(distance * layout.plane_pitch())
    };
    new.set(cell, weigh(old.get(cell), neighbours));
}

/// A block marches its tile through all the planes. The neighbours along x and y come from shared
/// memory. Those along z are the thread's own earlier and later cells, in a queue in its registers.
#[kernel(max_threads = TILE_WIDTH * MOST_TILE_ROWS, min_blocks = 2)]
pub fn step_in_tiles(old: View<f32>, layout: Layout, new: ViewMut<f32>) {
    let tile = shared_array![[f32; TILE_WIDTH as usize + 2 * RADIUS]; MOST_TILE_ROWS as usize + 2 * RADIUS];
    let [x, y] = thread::index_2d();
    let is_inside = x < layout.width && y < layout.height;
    let (x, y) = (x as usize + RADIUS, y as usize + RADIUS);
    let column = (thread::thread_idx_x() % TILE_WIDTH) as usize + RADIUS;
    let row = (thread::thread_idx_y() % MOST_TILE_ROWS) as usize + RADIUS;
    let (columns, rows) = (TILE_WIDTH as usize, thread::block_dim_y() as usize);

    // A tile can reach beyond the halo. What its threads load there is never used.
    let last_x = layout.width as usize + 2 * RADIUS - 1;
    let last_y = layout.height as usize + 2 * RADIUS - 1;
    let in_plane = |x: usize, y: usize| layout.index([x.min(last_x), y.min(last_y), 0]) as u32;
    let index = |cell: u32, z: u32| cell as usize + z as usize * layout.plane_pitch();
    let own = in_plane(x, y);

    // The threads at the top and at the left also load the cells around the tile.
    let [above, below] = [in_plane(x, y - RADIUS), in_plane(x, y + rows)];
    let [left, right] = [in_plane(x - RADIUS, y), in_plane(x + columns, y)];
    let load_pair = |is_loader: bool, [first, second]: [u32; 2], z: u32| {
        is_loader.then(|| [old.get(index(first, z)), old.get(index(second, z))])
    };

    let mut queue = [0.0; 2 * RADIUS + 1];
    unroll!(for z in 0..{ 2 * RADIUS } {
        queue[z + 1] = old.get(index(own, z as u32));
    });
    for z in RADIUS as u32..RADIUS as u32 + layout.depth {
        unroll!(for k in 0..{ 2 * RADIUS } {
            queue[k] = queue[k + 1];
        });
        queue[2 * RADIUS] = old.get(index(own, z + RADIUS as u32));
        let above_and_below = load_pair(row < 2 * RADIUS, [above, below], z);
        let left_and_right = load_pair(column < 2 * RADIUS, [left, right], z);

        if let Some([above, below]) = above_and_below {
            tile.row(row - RADIUS).set(column, above);
            tile.row(row + rows).set(column, below);
        }
        if let Some([left, right]) = left_and_right {
            tile.row(row).set(column - RADIUS, left);
            tile.row(row).set(column + columns, right);
        }
        tile.row(row).set(column, queue[RADIUS]);
        thread::sync_threads();

        let neighbours = |distance: usize| {
            (tile.row(row).get(column - distance) + tile.row(row).get(column + distance))
                + (tile.row(row - distance).get(column) + tile.row(row + distance).get(column))
                + (queue[RADIUS - distance] + queue[RADIUS + distance])
        };
        if is_inside {
            new.set(index(own, z), weigh(queue[RADIUS], neighbours));
        }
        // No thread may overwrite the tile while another still reads it.
        thread::sync_threads();
    }
}
