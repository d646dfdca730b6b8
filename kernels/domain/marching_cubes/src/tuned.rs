//! The same mesh, with a bit for each point in the place of four words.
//!
//! A *run* is 32 points of a row, whose bits fill a word. A few logical operations on the words around
//! it find which of its 32 cells the surface cuts, and most runs have none. So the scan is 32 times
//! shorter. Last, a thread for each triangle keeps all lanes equally busy.

use simt::Vec4;
use simt::prelude::*;

use crate::cases::{Patch, Triangle};
use crate::{Field, Mesh, Point};

const RUN: u32 = u32::BITS;

/// A triangle that is yet to be cut.
#[derive(Clone, Copy, simt::Element)]
#[repr(C, align(8))]
pub struct Job {
    cell: u32,
    triangle: Triangle,
}

/// How many runs a grid of this size has.
pub fn run_count([width, height, depth]: [usize; 3]) -> usize {
    width.div_ceil(RUN as usize) * height * depth
}

/// Each thread sets a bit for each point of one run that is inside.
#[kernel]
pub fn mark(field: Field, marks: ViewMut<u32>) {
    let run = thread::index_1d();
    if run >= marks.len() {
        return;
    }
    let has_whole_runs = !field.is_tangle && field.size[0].is_multiple_of(RUN);
    let mut bits = 0;
    if let Some(quads) = field.voxels.cast::<Vec4<u32>>().filter(|_| has_whole_runs) {
        // Two loads of 16 bytes. A byte is above the isovalue if it is above its whole part.
        let halves = [quads.get(2 * run), quads.get(2 * run + 1)];
        let limit = field.isovalue as u32;
        unroll!(for point in 0..32 {
            let level = halves[point / 16].0[point / 4 % 4] >> (point % 4 * 8) & 0xff;
            bits |= u32::from(level > limit) << point;
        });
    } else {
        let [first, y, z] = first_point(field.size, run as u32);
        for x in first..field.size[0].min(first + RUN) {
            bits |= u32::from(field.level([x, y, z]) > field.isovalue) << (x - first);
        }
    }
    marks.set(run, bits);
}

/// Each thread counts the triangles of one run.
#[kernel]
pub fn count(size: [u32; 3], table: View<Patch>, marks: View<u32>, counts: ViewMut<u32>) {
    let run = thread::index_1d();
    if run < counts.len() {
        let mut count = 0;
        for_each_cut_cell(size, marks, run as u32, |_, case| count += table.get(case).count());
        counts.set(run, count);
    }
}

/// Each thread lists the triangles of one run, from its offset on.
#[kernel]
pub fn list(
    size: [u32; 3],
    table: View<Patch>,
    marks: View<u32>,
    offsets: View<u32>,
    jobs: ViewMut<Job>,
) {
    let run = thread::index_1d();
    if run < offsets.len() {
        let mut next = offsets.get(run);
        for_each_cut_cell(size, marks, run as u32, |[x, y, z], case| {
            let cell = (z * size[1] + y) * size[0] + x;
            let patch = table.get(case);
            for index in 0..patch.count() {
                jobs.set(next, Job { cell, triangle: patch.triangle(index) });
                next += 1;
            }
        });
    }
}

/// Each thread writes one triangle. The last run has no cells, so its offset is the number of all.
#[kernel]
pub fn cut(field: Field, offsets: View<u32>, jobs: View<Job>, mesh: Mesh) {
    let index = thread::index_1d() as u32;
    if index < offsets.get(offsets.len() - 1) {
        let Job { cell, triangle } = jobs.get(index);
        field.cut(field.point(cell), triangle, mesh, index);
    }
}

#[inline(always)]
fn first_point([width, height, _]: [u32; 3], run: u32) -> Point {
    let runs_in_row = width.div_ceil(RUN);
    let row = run / runs_in_row;
    [run % runs_in_row * RUN, row % height, row / height]
}

/// Calls `visit` with each cell of a run that has corners on both sides, and with its case.
#[inline(always)]
fn for_each_cut_cell(
    size: [u32; 3],
    marks: View<u32>,
    run: u32,
    mut visit: impl FnMut(Point, u32),
) {
    let [width, height, depth] = size;
    let [first, y, z] = first_point(size, run);
    if y + 1 == height || z + 1 == depth {
        return;
    }
    // The cells' corners lie in four rows. The last cell also needs a bit of each row's next run.
    let runs_in_row = width.div_ceil(RUN) as usize;
    let mut rows = [0u64; 4];
    unroll!(for row in 0..4 {
        let own = run as usize + (row / 2 * height as usize + row % 2) * runs_in_row;
        let next = if first + RUN < width { marks.get(own + 1) } else { 0 };
        rows[row] = u64::from(next) << RUN | u64::from(marks.get(own));
    });

    let any = rows[0] | rows[1] | rows[2] | rows[3];
    let all = rows[0] & rows[1] & rows[2] & rows[3];
    let cells = (1u64 << RUN.min(width - 1 - first)) - 1;
    let mut cut = ((any | any >> 1) & !(all & all >> 1) & cells) as u32;
    while cut != 0 {
        let bit = cut.trailing_zeros();
        let pair = |row: usize| ((rows[row] >> bit) as u32 & 3) << (2 * row);
        visit([first + bit, y, z], pair(0) | pair(1) | pair(2) | pair(3));
        cut &= cut - 1;
    }
}
