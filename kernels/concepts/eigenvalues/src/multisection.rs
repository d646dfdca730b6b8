//! A warp for each eigenvalue.
//!
//! Bisection has at most a thread for each eigenvalue. That leaves most of a GPU idle, while each
//! thread takes some forty counts in a row. *Multisection* spends the idle threads on fewer rounds: a
//! warp counts at 32 points at once, and so gains five bits in a round.

use simt::prelude::*;

use crate::{Bracket, Row, count_below};

const PARTS: u32 = warp::SIZE + 1;

/// Warp `k` of the grid finds eigenvalue `k`.
#[kernel]
pub fn multisect(matrix: View<Row>, whole: Bracket, precision: f64, eigenvalues: ViewMut<f64>) {
    let wanted = (thread::index_1d() / warp::SIZE as usize) as u32;
    if wanted >= whole.len() {
        return;
    }
    let mut bracket = whole;
    while bracket.width() > precision {
        let point = bracket.cut(warp::lane_id() + 1, PARTS);
        // The lanes whose point is not past the eigenvalue come first, so their number is its part.
        let part = warp::ballot(u32::MAX, count_below(matrix, point) <= wanted).count_ones();
        let [low, high] = [part, part + 1].map(|edge| bracket.cut(edge, PARTS));
        bracket = Bracket { low, high, ..bracket };
    }
    if warp::lane_id() == 0 {
        eigenvalues.set(wanted, bracket.middle());
    }
}
