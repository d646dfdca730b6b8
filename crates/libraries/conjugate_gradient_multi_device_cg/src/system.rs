//! The system to solve, and the host's own way to solve it.

use rand::RngExt;

/// How much each diagonal element exceeds the rest of its row. No eigenvalue is smaller than this, by
/// Gershgorin's theorem, so the matrix is positive definite.
pub(crate) const MARGIN: f64 = 0.5;

/// `A x = b`, where `A` is symmetric and has three diagonals.
pub(crate) struct System {
    pub(crate) diagonal: Vec<f64>,
    /// The element between each row and the next. The last is 0.
    pub(crate) beside: Vec<f64>,
    pub(crate) b: Vec<f64>,
}

impl System {
    pub(crate) fn random(n: usize) -> Self {
        let mut rng = harness::rng(1);
        let mut beside: Vec<f64> = (0..n).map(|_| rng.random_range(-1.0..-0.25)).collect();
        beside[n - 1] = 0.0;
        let before = |i: usize| if i > 0 { beside[i - 1] } else { 0.0 };
        let diagonal = (0..n).map(|i| MARGIN - before(i) - beside[i]).collect();
        let b = (0..n).map(|_| rng.random_range(1.0..2.0)).collect();
        Self { diagonal, beside, b }
    }

    /// `b - A x`.
    pub(crate) fn residual(&self, x: &[f64]) -> impl Iterator<Item = f64> {
        (0..x.len()).map(move |i| {
            let before = i.checked_sub(1).map_or(0.0, |above| self.beside[above] * x[above]);
            let after = x.get(i + 1).map_or(0.0, |below| self.beside[i] * below);
            self.b[i] - (before + self.diagonal[i] * x[i] + after)
        })
    }

    /// The Thomas algorithm: Gaussian elimination down the rows, and substitution back up.
    pub(crate) fn solve_directly(&self) -> Vec<f64> {
        let mut pivots = self.diagonal.clone();
        let mut x = self.b.clone();
        for i in 1..x.len() {
            let factor = self.beside[i - 1] / pivots[i - 1];
            pivots[i] -= factor * self.beside[i - 1];
            x[i] -= factor * x[i - 1];
        }
        let mut below = 0.0;
        for i in (0..x.len()).rev() {
            x[i] = (x[i] - self.beside[i] * below) / pivots[i];
            below = x[i];
        }
        x
    }
}
