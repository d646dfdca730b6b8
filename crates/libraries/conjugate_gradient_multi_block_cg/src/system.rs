//! The matrix to solve with: heat that flows through a plate of uneven material, and leaks from it.

use rand::RngExt;

/// How much each diagonal element exceeds the rest of its row. No eigenvalue is smaller than this, by
/// Gershgorin's theorem, so the matrix is positive definite.
pub(crate) const LEAK: f64 = 0.1;

/// The most entries that a row has: a cell and its four neighbours.
pub(crate) const ROW_ENTRIES: usize = 5;

/// A matrix in compressed sparse rows (CSR).
pub(crate) struct Matrix {
    /// Where each row starts in the other two, and where the last one ends.
    pub(crate) starts: Vec<u32>,
    pub(crate) columns: Vec<u32>,
    pub(crate) values: Vec<f64>,
}

impl Matrix {
    /// A plate of `n` cells, as square as it can be.
    pub(crate) fn plate(n: usize) -> Self {
        let mut rng = harness::rng(1);
        let width = n.isqrt();
        let conductivity: Vec<f64> = (0..n).map(|_| rng.random_range(0.25..1.0)).collect();
        let mut matrix = Self { starts: vec![0], columns: Vec::new(), values: Vec::new() };
        for cell in 0..n {
            let neighbours = [
                cell.checked_sub(width),
                (cell % width > 0).then(|| cell - 1),
                (cell % width + 1 < width).then_some(cell + 1),
                Some(cell + width),
            ];
            let mut diagonal = LEAK;
            for other in neighbours.into_iter().flatten().filter(|&other| other < n) {
                // The same from both sides, which makes the matrix symmetric.
                let flow = conductivity[cell] * conductivity[other];
                matrix.columns.push(other as u32);
                matrix.values.push(-flow);
                diagonal += flow;
            }
            matrix.columns.push(cell as u32);
            matrix.values.push(diagonal);
            matrix.starts.push(matrix.values.len() as u32);
        }
        matrix
    }

    pub(crate) fn times(&self, x: &[f64]) -> Vec<f64> {
        let term = |k: u32| self.values[k as usize] * x[self.columns[k as usize] as usize];
        self.starts.windows(2).map(|row| (row[0]..row[1]).map(term).sum()).collect()
    }
}
