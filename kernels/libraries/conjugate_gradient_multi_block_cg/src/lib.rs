//! The method of conjugate gradients, from the first iteration to the last in one kernel.
#![no_std]

mod sum;

use simt::prelude::*;
use sum::{WARPS, grid_sum};

/// The size of every block.
pub const THREADS: u32 = 256;

/// Solves `A x = b` for a symmetric positive definite `A`. The launch must be cooperative.
///
/// Row `i` of `A` has the `values` in the `columns` from `starts[i]` up to `starts[i + 1]`. `scratch`
/// has three elements for each row and two for each block. `history` gets the length of the residual
/// at the start and after each iteration. The solve ends when that has shrunk by the factor
/// `tolerance`, or when `history` is full.
#[kernel(max_threads = THREADS, min_blocks = 4)]
#[allow(clippy::too_many_arguments)]
pub fn solve(
    starts: View<u32>,
    columns: View<u32>,
    values: View<f64>,
    b: View<f64>,
    tolerance: f64,
    scratch: ViewMut<f64>,
    x: ViewMut<f64>,
    history: ViewMut<f64>,
) {
    let n = b.len();
    let blocks = thread::grid_dim_x() as usize;
    // The residual `b - A x`, the direction of the next step, and `A` times that direction.
    let r = scratch.slice(0..n);
    let p = scratch.slice(n..2 * n);
    let ap = scratch.slice(2 * n..3 * n);
    // The two sums of an iteration each have their own partial sums. A fast block may start on the
    // second while a slow one still reads the first.
    let for_pap = scratch.slice(3 * n..3 * n + blocks);
    let for_rr = scratch.slice(3 * n + blocks..3 * n + 2 * blocks);
    let of_warps = shared_array![f64; WARPS];
    // A thread has the same rows in every loop, so only `p` is ever read by another thread.
    let rows = || thread::grid_stride(n);

    let mut own = 0.0;
    for i in rows() {
        let b = b.get(i);
        x.set(i, 0.0);
        r.set(i, b);
        p.set(i, b);
        own = math::fma(b, b, own);
    }
    let mut rr = grid_sum(own, of_warps, for_rr);
    let goal = tolerance * tolerance * rr;

    for iteration in 0..history.len() {
        if thread::index_1d() == 0 {
            history.set(iteration, math::sqrt(rr));
        }
        // Every thread has the same bits in `rr`, so all leave together. One that stayed would wait
        // at the next grid sync for ever.
        if rr <= goal || iteration + 1 == history.len() {
            break;
        }

        let mut own = 0.0;
        for i in rows() {
            let entries = starts.get(i)..starts.get(i + 1);
            let row =
                entries.fold(0.0, |sum, k| math::fma(values.get(k), p.get(columns.get(k)), sum));
            ap.set(i, row);
            own = math::fma(p.get(i), row, own);
        }
        let alpha = rr / grid_sum(own, of_warps, for_pap);

        let mut own = 0.0;
        for i in rows() {
            x.set(i, math::fma(alpha, p.get(i), x.get(i)));
            let residual = math::fma(-alpha, ap.get(i), r.get(i));
            r.set(i, residual);
            own = math::fma(residual, residual, own);
        }
        let next_rr = grid_sum(own, of_warps, for_rr);

        let beta = next_rr / rr;
        rows().for_each(|i| p.set(i, math::fma(beta, p.get(i), r.get(i))));
        rr = next_rr;
        // The next product reads elements of `p` that other blocks have just written.
        grid::sync();
    }
}
