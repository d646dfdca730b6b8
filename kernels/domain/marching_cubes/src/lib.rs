//! Marching cubes: triangles for the surface on which a field has one value.
//!
//! A cell gives from 0 to 5 triangles, so a thread cannot know where its own belong until all earlier
//! cells are counted. The steps here are to classify, to scan, to compact and to generate. `tuned.rs`
//! makes the same mesh with far less memory traffic.
#![no_std]

pub mod cases;
mod field;
pub mod tuned;

use cases::Patch;
pub use field::{Field, MARGIN, Mesh, Point, tangle};
use simt::prelude::*;

simt_algorithms::declare! {
    /// Turns counts into offsets.
    pub scan: Scan<simt_algorithms::Sum<u32>>;
}

/// The block of every kernel.
pub const THREADS: u32 = 128;

/// Each thread counts one cell's triangles, and notes whether it has any.
#[kernel]
pub fn classify(field: Field, table: View<Patch>, counts: ViewMut<u32>, occupied: ViewMut<u32>) {
    let cell = thread::index_1d();
    if cell < counts.len() {
        let count = table.get(field.case(field.point(cell as u32))).count();
        counts.set(cell, count);
        occupied.set(cell, u32::from(count > 0));
    }
}

/// *Stream compaction*: lists the occupied cells, at the places that a scan of `occupied` gave.
#[kernel]
pub fn compact(occupied: View<u32>, places: View<u32>, cells: ViewMut<u32>) {
    let cell = thread::index_1d();
    if cell < occupied.len() && occupied.get(cell) == 1 {
        cells.set(places.get(cell), cell as u32);
    }
}

/// Each thread writes the triangles of one listed cell, so every lane of a warp has work.
#[kernel]
pub fn generate(
    field: Field,
    table: View<Patch>,
    cells: View<u32>,
    offsets: View<u32>,
    mesh: Mesh,
) {
    let index = thread::index_1d();
    if index < cells.len() {
        write_cell(field, table, cells.get(index), offsets, mesh);
    }
}

/// The same with no list. Most cells are empty, so most lanes idle while a few work.
#[kernel]
pub fn generate_everywhere(field: Field, table: View<Patch>, offsets: View<u32>, mesh: Mesh) {
    let cell = thread::index_1d();
    if cell < offsets.len() {
        write_cell(field, table, cell as u32, offsets, mesh);
    }
}

#[inline(always)]
fn write_cell(field: Field, table: View<Patch>, cell: u32, offsets: View<u32>, mesh: Mesh) {
    let point = field.point(cell);
    let patch = table.get(field.case(point));
    for index in 0..patch.count() {
        field.cut(point, patch.triangle(index), mesh, offsets.get(cell) + index);
    }
}
