//! The matrices to factor, and the check that rebuilds each from its factors.

use cuda_libraries::Real;
use harness::Report;
use rand::RngExt;

/// Square matrices, end to end and each column by column.
pub(crate) struct Problem<T> {
    pub(crate) matrices: Vec<T>,
    n: usize,
    /// The matrix whose last column is zero. Its last pivot is then exactly zero.
    singular: usize,
}

/// What cuBLAS gives for all the matrices.
pub(crate) struct Factors<T> {
    /// U on and above each diagonal, and L below it. L's own diagonal is all ones.
    pub(crate) elements: Vec<T>,
    /// For each row in turn, the row that it was swapped with, counted from 1.
    pub(crate) pivots: Option<Vec<i32>>,
    /// For each matrix 0, or its first zero pivot, counted from 1.
    pub(crate) info: Vec<i32>,
}

impl<T: Real> Problem<T> {
    pub(crate) fn random(n: usize, batch: usize) -> Self {
        let mut rng = harness::rng(1);
        let mut matrices: Vec<T> =
            (0..batch * n * n).map(|_| T::nearest(rng.random_range(-1.0..1.0))).collect();
        let singular = batch / 2;
        matrices[(singular * n + n - 1) * n..][..n].fill(T::from(0.0));
        Self { matrices, n, singular }
    }

    pub(crate) fn check(&self, report: &mut Report, name: &str, factors: &Factors<T>) {
        let batch = self.matrices.len() / (self.n * self.n);
        let verdicts = (0..batch).map(|matrix| self.rebuild(matrix, factors));
        report.check_all(format!("{name}: P A = L U"), verdicts);
        let expected = |matrix| match matrix == self.singular {
            true => self.n as i32,
            false => self.first_zero_pivot(matrix, factors).map_or(0, |at| at as i32 + 1),
        };
        report.check_each(format!("{name}: zero pivots"), &factors.info, expected);
    }

    pub(crate) fn largest_element(&self, factors: &Factors<T>) -> f64 {
        factors.elements.iter().map(|&element| element.into().abs()).fold(0.0, f64::max)
    }

    /// In a large batch, rounding makes a few other pivots exactly zero too.
    fn first_zero_pivot(&self, matrix: usize, factors: &Factors<T>) -> Option<usize> {
        let n = self.n;
        (0..n).find(|k| factors.elements[(matrix * n + k) * n + k] == T::from(0.0))
    }

    /// Holds `L U` against `P A` for one matrix.
    fn rebuild(&self, matrix: usize, factors: &Factors<T>) -> Result<(), String> {
        let n = self.n;
        let at = |all: &[T], row: usize, column: usize| all[(matrix * n + column) * n + row].into();
        let lower = |row, k| if row == k { 1.0 } else { at(&factors.elements, row, k) };
        let upper = |k, column| at(&factors.elements, k, column);
        // What comes after a zero pivot has been divided by it.
        let valid = self.first_zero_pivot(matrix, factors).map_or(n, |at| at + 1);

        let order = self.row_order(matrix, factors)?;
        for (row, source) in order.into_iter().enumerate().take(valid) {
            if factors.pivots.is_some() && (0..row).any(|k| lower(row, k).abs() > 1.0) {
                return Err(format!("has a pivot that is smaller than its row {row}'s element"));
            }
            for column in 0..valid {
                let terms = (0..=row.min(column)).map(|k| lower(row, k) * upper(k, column));
                let rebuilt: f64 = terms.clone().sum();
                let original = at(&self.matrices, source, column);
                // Elimination rounds once for each term, so its error is in proportion to their sizes.
                let allowed = (n + 1) as f64 * T::EPSILON * terms.map(f64::abs).sum::<f64>();
                let is_close = allowed.is_finite() && (rebuilt - original).abs() <= allowed;
                if !is_close {
                    return Err(format!("has {rebuilt:e} at ({row}, {column}), not {original:e}"));
                }
            }
        }
        Ok(())
    }

    /// For each row of `P A`, the row of `A` that it is.
    fn row_order(&self, matrix: usize, factors: &Factors<T>) -> Result<Vec<usize>, String> {
        let mut order: Vec<usize> = (0..self.n).collect();
        let pivots = factors.pivots.iter().flat_map(|all| &all[matrix * self.n..][..self.n]);
        for (row, &pivot) in pivots.enumerate() {
            if !(row as i32 + 1..=self.n as i32).contains(&pivot) {
                return Err(format!("swaps row {} with row {pivot}", row + 1));
            }
            order.swap(row, pivot as usize - 1);
        }
        Ok(order)
    }
}

#[cfg(test)]
mod tests {
    use harness::testing::failed_checks;

    use super::*;

    /// [1 2; 4 4] and the singular [2 0; 1 0], with their factors worked out on paper.
    fn failures(damage: impl FnOnce(&mut Factors<f32>)) -> Vec<String> {
        let matrices = vec![1.0, 4.0, 2.0, 4.0, 2.0, 1.0, 0.0, 0.0];
        let mut factors = Factors {
            elements: vec![4.0, 0.25, 4.0, 1.0, 2.0, 0.5, 0.0, 0.0],
            pivots: Some(vec![2, 2, 1, 2]),
            info: vec![0, 2],
        };
        damage(&mut factors);
        failed_checks(|report| Problem { matrices, n: 2, singular: 1 }.check(report, "x", &factors))
    }

    #[test]
    fn the_right_factors_pass_and_any_wrong_element_fails() {
        assert!(failures(|_| {}).is_empty());
        for at in 0..8 {
            for error in [1e-4, f32::INFINITY, f32::NAN] {
                assert_eq!(failures(|factors| factors.elements[at] += error), ["x: P A = L U"]);
            }
        }
    }

    #[test]
    fn wrong_pivots_fail() {
        for pivots in [None, Some(vec![1, 2, 1, 2]), Some(vec![2, 2, 1, 9])] {
            assert_eq!(failures(|factors| factors.pivots = pivots), ["x: P A = L U"]);
        }
        assert_eq!(failures(|factors| factors.info[1] = 0), ["x: zero pivots"]);
    }

    #[test]
    fn factors_that_were_not_pivoted_pass_only_as_such() {
        let unpivoted = |pivots| {
            failures(|factors| {
                factors.elements[..4].copy_from_slice(&[1.0, 4.0, 2.0, -4.0]);
                factors.pivots = pivots;
            })
        };
        assert!(unpivoted(None).is_empty());
        assert_eq!(unpivoted(Some(vec![1, 2, 1, 2])), ["x: P A = L U"]);
    }
}
