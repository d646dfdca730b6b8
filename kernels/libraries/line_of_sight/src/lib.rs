//! What an observer on a terrain can see.
//!
//! A place is visible if nothing nearer on its ray stands at a steeper angle. That looks like a job
//! for one thread, walking outward. But the steepest angle so far, the *horizon*, is a scan with the
//! maximum for its operator, and a scan is parallel.
#![no_std]

use simt::ViewMut2d;
use simt::prelude::*;
use simt::texture::Texture;
use simt_algorithms::Max;

simt_algorithms::declare! {
    pub horizon_of_one_ray: Scan<Max<f32>>;
    pub horizons_of_many_rays: ScanBySegment<u32, Max<f32>>;
}

/// A column and a row of the terrain. Each is below 2^15.
pub type Cell = [u32; 2];

/// Who is looking.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Observer {
    /// Where it stands.
    pub cell: Cell,
    /// The height of its eye, measured as the terrain's is.
    pub eye_level: f32,
    /// The distance between neighbouring cells, in the unit of the heights.
    pub cell_size: f32,
}

/// Calls `visit` with an index into the arrays and a cell, for this thread's steps along a ray.
///
/// Ray `r` ends at `targets[r]`, and has the elements from `offsets[r]` up to `offsets[r + 1]`: one for
/// each cell along its longer axis. The grid's x picks the ray, and its y a stretch of that.
#[inline(always)]
fn walk(from: Cell, targets: View<Cell>, offsets: View<u32>, visit: impl Fn(u32, Cell)) {
    let ray = thread::block_idx_x();
    let first = offsets.get(ray);
    let steps = offsets.get(ray + 1) - first;
    let step = 1 + thread::block_idx_y() * thread::block_dim_x() + thread::thread_idx_x();
    if step <= steps {
        // The nearest cell, in integers, so that every device picks the same one.
        let to = targets.get(ray);
        let along =
            |axis: usize| (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps;
        visit(first + step - 1, [along(0), along(1)]);
    }
}

/// The angle above the horizontal at which each step of each ray lies from the eye.
///
/// A ray crosses the rows of the terrain at any slant. A texture's cache holds squares, so it serves
/// all directions alike.
#[kernel]
pub fn elevation_angles(
    heights: Texture<f32>,
    observer: Observer,
    targets: View<Cell>,
    offsets: View<u32>,
    angles: ViewMut<f32>,
) {
    walk(observer.cell, targets, offsets, |index, cell| {
        let [x, y] = cell.map(|at| at as f32);
        let [own_x, own_y] = observer.cell.map(|at| at as f32);
        let rise = heights.sample(x + 0.5, y + 0.5) - observer.eye_level;
        let distance = math::hypot(x - own_x, y - own_y) * observer.cell_size;
        angles.set(index, math::atan2(rise, distance));
    });
}

/// Sets a step's flag to 1 if it is the horizon itself, and to 0 if it lies below.
#[kernel]
pub fn compare(angles: View<f32>, horizons: View<f32>, is_visible: ViewMut<u8>) {
    for index in thread::grid_stride(angles.len()) {
        is_visible.set(index, u8::from(angles.get(index) >= horizons.get(index)));
    }
}

/// Sets each cell of `map` to 1 if some ray sees it. Many rays cross the cells near the observer, so
/// the store is atomic.
#[kernel]
pub fn mark_visible(
    observer: Observer,
    targets: View<Cell>,
    offsets: View<u32>,
    is_visible: View<u8>,
    map: ViewMut2d<u32>,
) {
    walk(observer.cell, targets, offsets, |index, [x, y]| {
        if is_visible.get(index) == 1 {
            map.row(y).atomic_store(x, 1);
        }
    });
}
