//! The QL algorithm with implicit shifts, which counts nothing: it rotates the matrix until that is diagonal.

use crate::matrix::Tridiagonal;

/// All eigenvalues, from the smallest up.
pub(crate) fn eigenvalues(matrix: &Tridiagonal) -> Vec<f64> {
    let scale = matrix.scale();
    let scaled = |entries: &[f64]| entries.iter().map(|entry| entry / scale).collect::<Vec<_>>();
    let mut diagonal = scaled(&matrix.diagonal);
    let mut beside = scaled(&matrix.superdiagonal);
    beside.push(0.0);

    for top in 0..diagonal.len() {
        // The rows down to the first negligible coupling form a block that can be solved alone.
        while let Some(rows @ 1..) = beside[top..].iter().position(|x| x.abs() <= f64::EPSILON) {
            sweep(&mut diagonal[top..=top + rows], &mut beside[top..=top + rows]);
        }
    }
    diagonal.sort_by(f64::total_cmp);
    diagonal.iter().map(|value| value * scale).collect()
}

/// Givens rotations from the bottom of a block to its top, which shrink the top row's coupling.
fn sweep(diagonal: &mut [f64], beside: &mut [f64]) {
    let last = diagonal.len() - 1;

    // Wilkinson's shift: the eigenvalue of the top 2 × 2 block that is nearer to its first entry.
    let ratio = (diagonal[1] - diagonal[0]) / (2.0 * beside[0]);
    let shift = diagonal[0] - beside[0] / (ratio + ratio.hypot(1.0).copysign(ratio));

    let mut pivot = diagonal[last] - shift;
    let (mut sine, mut cosine) = (1.0, 1.0);
    let mut moved = 0.0;
    for row in (0..last).rev() {
        let bulge = sine * beside[row];
        let coupling = cosine * beside[row];
        let length = bulge.hypot(pivot);
        beside[row + 1] = length;
        (sine, cosine) = if length == 0.0 { (0.0, 1.0) } else { (bulge / length, pivot / length) };

        let lower = diagonal[row + 1] - moved;
        let mixed = (diagonal[row] - lower) * sine + 2.0 * cosine * coupling;
        moved = sine * mixed;
        diagonal[row + 1] = lower + moved;
        pivot = cosine * mixed - coupling;
    }
    diagonal[0] -= moved;
    beside[0] = pivot;
    beside[last] = 0.0;
}
