//! A linear system whose solution is known, and the checks of an answer to it.

use harness::Report;
use rand::RngExt;

/// The sweeps end when no unknown moves by more than this.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// The matrix is diagonally dominant: the rest of a row adds up to less than this part of its diagonal
/// element. So each sweep multiplies the largest error by no more than this, and the method converges.
const SHRINK: f64 = 0.8;

/// `a x = b`, with `a` in rows.
pub(crate) struct System {
    pub(crate) a: Vec<f64>,
    pub(crate) b: Vec<f64>,
    solution: Vec<f64>,
}

impl System {
    pub(crate) fn random(n: usize) -> Self {
        let mut rng = harness::rng(1);
        let solution: Vec<f64> = (0..n).map(|_| rng.random_range(0.5..1.0)).collect();
        let mut a: Vec<f64> = (0..n * n).map(|_| rng.random_range(0.5..1.0)).collect();
        for (i, row) in a.chunks_mut(n).enumerate() {
            row[i] = row.iter().sum::<f64>() / SHRINK;
        }
        Self { b: multiply(&a, &solution), a, solution }
    }

    /// Checks `x` against the solution, and by putting it into the equations.
    pub(crate) fn check(&self, name: &str, x: &[f64], report: &mut Report) {
        // The steps still to come form a geometric series.
        let to_come = TOLERANCE / (1.0 - SHRINK);
        report.check_each_close(format!("{name}: solution"), x, |i| (self.solution[i], to_come));
        // A row's residual is the next step times its diagonal element.
        report.check_each_close(format!("{name}: residual"), &multiply(&self.a, x), |i| {
            (self.b[i], TOLERANCE * self.a[i * x.len() + i])
        });
    }
}

fn multiply(a: &[f64], x: &[f64]) -> Vec<f64> {
    a.chunks(x.len()).map(|row| row.iter().zip(x).map(|(a, x)| a * x).sum()).collect()
}
