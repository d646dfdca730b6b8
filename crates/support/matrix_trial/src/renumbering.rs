//! A system whose unknowns have been numbered anew.

use anyhow::{Result, ensure};
use cuda_libraries::Csr;

/// For each new place, the row and the unknown that go there.
pub struct Renumbering {
    old_at: Vec<usize>,
    new_at: Vec<usize>,
}

impl Renumbering {
    /// Fails unless `order` has each number below its length once.
    pub fn new(order: Vec<usize>) -> Result<Self> {
        let mut new_at = Vec::from_iter(0..order.len());
        new_at.sort_by_key(|&new| order[new]);
        let is_permutation = new_at.iter().map(|&new| order[new]).eq(0..order.len());
        ensure!(is_permutation, "the new order leaves out an unknown");
        Ok(Self { old_at: order, new_at })
    }

    /// The matrix with its rows and its columns in the new order.
    pub fn matrix(&self, matrix: &Csr<f64>) -> Result<Csr<f64>> {
        let moved = |(row, column, value): (usize, usize, f64)| {
            (self.new_at[row], self.new_at[column], value)
        };
        Ok(Csr::from_entries(matrix.side(), matrix.entries().map(moved).collect())?)
    }

    /// A vector in the new order.
    pub fn apply(&self, vector: &[f64]) -> Vec<f64> {
        self.old_at.iter().map(|&old| vector[old]).collect()
    }

    /// A vector back in the old order.
    pub fn undo(&self, vector: &[f64]) -> Vec<f64> {
        self.new_at.iter().map(|&new| vector[new]).collect()
    }
}

#[test]
fn rows_columns_and_vectors_move_together() -> Result<()> {
    let renumbering = Renumbering::new(vec![2, 0, 1])?;
    let matrix = Csr::from_entries(3, vec![(0, 2, 5.0), (1, 1, 6.0)])?;
    let moved: Vec<_> = renumbering.matrix(&matrix)?.entries().collect();
    assert_eq!(moved, [(1, 0, 5.0), (2, 2, 6.0)]);
    assert_eq!(renumbering.apply(&[10.0, 11.0, 12.0]), [12.0, 10.0, 11.0]);
    assert_eq!(renumbering.undo(&[12.0, 10.0, 11.0]), [10.0, 11.0, 12.0]);
    assert!(Renumbering::new(vec![0, 0, 2]).is_err());
    Ok(())
}
