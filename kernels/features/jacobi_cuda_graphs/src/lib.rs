//! One sweep of Jacobi's method for `a x = b`.
#![no_std]

use core::ops::Add;

use simt::prelude::*;

/// Solves each equation for its own unknown, with the others taken from `x`. A warp has a row, so
/// that its lanes read neighbouring elements of `a`, and the loads coalesce.
///
/// Raises `change[0]` to the bits of the largest step. Floats with no sign are in the same order as
/// their bits, so an integer atomic finds it, and the order of the warps cannot alter the result.
#[kernel]
pub fn sweep(a: View<f64>, b: View<f64>, x: View<f64>, next: ViewMut<f64>, change: ViewMut<u64>) {
    let n = x.len();
    let tile = group::tile::<32>();
    let row = thread::index_1d() / tile.size() as usize;
    // A warp's lanes all have the same row, so none is missing from the shuffles.
    if row >= n {
        return;
    }
    let mut own = 0.0;
    let mut column = tile.rank() as usize;
    while column < n {
        own = math::fma(a.get(row * n + column), x.get(column), own);
        column += tile.size() as usize;
    }
    let product = tile.reduce(own, Add::add);
    if tile.rank() == 0 {
        let step = (b.get(row) - product) / a.get(row * n + row);
        // Other warps still read `x`, which is why there are two vectors.
        next.set(row, x.get(row) + step);
        change.atomic_max(0, step.abs().to_bits());
    }
}
