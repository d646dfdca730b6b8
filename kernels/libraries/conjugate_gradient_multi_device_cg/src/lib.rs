//! The method of conjugate gradients, with each grid on its own GPU and its own rows of the system.
#![no_std]

mod team;

use simt::prelude::*;
pub use team::Seat;
use team::Team;

/// The size of every block.
pub const THREADS: u32 = 256;

/// Solves this grid's rows of `A x = b`, for a symmetric positive definite `A` with three diagonals.
///
/// `A` has `diagonal`, and `beside[i]` between the rows `i` and `i + 1`. The vectors `x`, `r`, `p` and
/// `ap` are whole, and every grid has the same ones. `history` is this grid's own. It gets the length of
/// the residual at the start and after each iteration, until that has shrunk by the factor `tolerance`.
///
/// The launch must be cooperative, and all the grids must run at once. One that waits in vain for
/// another ends early, and leaves the rest of `history` alone.
#[kernel(max_threads = THREADS, min_blocks = 2)]
#[allow(clippy::too_many_arguments)]
pub fn solve(
    seat: Seat,
    mailbox: ViewMut<u64>,
    scratch: ViewMut<f64>,
    diagonal: View<f64>,
    beside: View<f64>,
    b: View<f64>,
    x: ViewMut<f64>,
    r: ViewMut<f64>,
    p: ViewMut<f64>,
    ap: ViewMut<f64>,
    tolerance: f64,
    history: ViewMut<f64>,
) {
    let mut team = Team::new(seat, mailbox, scratch, shared_array![f64; 32]);
    let n = b.len();
    let own_rows = seat.rows(n);
    // A thread has the same rows in every loop, so only `p` is ever read by another thread.
    let rows = || thread::grid_stride(own_rows.len()).map(|offset| own_rows.start + offset);

    // The residual `r` is `b - A x`, and `p` is the direction of the next step.
    let mut own = 0.0;
    for i in rows() {
        let b = b.get(i);
        x.set(i, 0.0);
        r.set(i, b);
        p.set(i, b);
        own = math::fma(b, b, own);
    }
    let Some(mut rr) = team.sum(own) else { return };
    let goal = tolerance * tolerance * rr;

    for iteration in 0..history.len() {
        if thread::index_1d() == 0 {
            history.set(iteration, math::sqrt(rr));
        }
        // Every thread of every grid has the same bits in `rr`, so all leave together.
        if rr <= goal || iteration + 1 == history.len() {
            return;
        }

        let mut own = 0.0;
        for i in rows() {
            // At either end of this grid's rows, the neighbour is in another GPU's memory.
            let before = if i > 0 { beside.get(i - 1) * p.get(i - 1) } else { 0.0 };
            let after = if i + 1 < n { beside.get(i) * p.get(i + 1) } else { 0.0 };
            let row = math::fma(diagonal.get(i), p.get(i), before + after);
            ap.set(i, row);
            own = math::fma(p.get(i), row, own);
        }
        let Some(pap) = team.sum(own) else { return };
        let alpha = rr / pap;

        let mut own = 0.0;
        for i in rows() {
            x.set(i, math::fma(alpha, p.get(i), x.get(i)));
            let residual = math::fma(-alpha, ap.get(i), r.get(i));
            r.set(i, residual);
            own = math::fma(residual, residual, own);
        }
        let Some(next_rr) = team.sum(own) else { return };

        let beta = next_rr / rr;
        rows().for_each(|i| p.set(i, math::fma(beta, p.get(i), r.get(i))));
        rr = next_rr;
        // The next product reads elements of `p` that other GPUs have just written.
        let Some(()) = team.sync() else { return };
    }
}
