//! A linear system whose solution is known, and the checks of what a solver makes of it.

use std::fmt;

use anyhow::{Result, bail, ensure};
use cuda_libraries::{Csr, Real};
use harness::Report;
use rand::RngExt;

use crate::Plate;

/// `A x = b`, where `b` was made from a random `x` with elements from 1 to 2.
pub struct System {
    /// A.
    pub matrix: Csr<f64>,
    /// The right-hand side.
    pub b: Vec<f64>,
    solution: Vec<f64>,
}

impl System {
    /// Enough memory for each row of a generated system, on the host or on the device.
    pub const ROW_BYTES: usize = 256;

    /// The system of a generated matrix.
    pub fn of(plate: Plate) -> Result<Self> {
        Self::new(plate.matrix()?)
    }

    /// Fails if a row or a column is all zeros, on which some solvers would not stop cleanly.
    pub(crate) fn new(matrix: Csr<f64>) -> Result<Self> {
        let mut used = vec![[false; 2]; matrix.side()];
        for (row, column, _) in matrix.entries().filter(|&(.., value)| value != 0.0) {
            used[row][0] = true;
            used[column][1] = true;
        }
        if let Some(at) = used.iter().position(|&used| used != [true; 2]) {
            let line = if used[at][0] { "column" } else { "row" };
            bail!("the matrix is singular: {line} {} is all zeros", at + 1);
        }
        Ok(Self::with_random_solution(matrix, 0))
    }

    fn with_random_solution(matrix: Csr<f64>, seed: u64) -> Self {
        let mut rng = harness::rng(2 + seed);
        // With so few digits, a generated system's `b` is exact in `f32` too.
        let mut random = || f64::from(rng.random_range(1024..2048)) / 1024.0;
        let solution: Vec<f64> = (0..matrix.side()).map(|_| random()).collect();
        let b = (0..matrix.side()).map(|row| row_times(&matrix, row, &solution)).collect();
        Self { matrix, b, solution }
    }

    /// The same matrix, with another solution for each `seed` above 0.
    pub fn with_another_solution(&self, seed: u64) -> Self {
        Self::with_random_solution(self.matrix.clone(), seed)
    }

    /// A matrix with the same pattern and other values, which the same pivots suit: each row is
    /// scaled by a factor of its own. The solution is another too.
    pub fn with_other_values(&self, seed: u64) -> Self {
        let mut rng = harness::rng(1000 + seed);
        let factors: Vec<f64> = self.b.iter().map(|_| rng.random_range(0.5..2.0)).collect();
        Self::with_random_solution(self.matrix.map(|row, value| factors[row] * value), seed)
    }

    /// The matrix and `b` in another precision.
    pub fn in_precision<T: Real>(&self) -> (Csr<T>, Vec<T>) {
        let b = self.b.iter().map(|&value| T::nearest(value)).collect();
        (self.matrix.map(|_, value| T::nearest(value)), b)
    }

    pub(crate) fn require_symmetry(&self) -> Result<()> {
        for (row, column, value) in self.matrix.entries() {
            let opposite = self.matrix.get(column, row);
            let [i, j] = [row + 1, column + 1];
            ensure!(
                (value - opposite).abs() <= 4.0 * f64::EPSILON * value.abs(),
                "the matrix is not symmetric: ({i}, {j}) is {value:e} and ({j}, {i}) is {opposite:e}\n  \
                 fix: solve it by LU or QR, as `cu_solver_sp_linear_solver -R=qr` does"
            );
        }
        Ok(())
    }

    /// A pivot this small is rounding error, even in the row with the smallest elements.
    pub fn pivot_tolerance(&self) -> f64 {
        16.0 * f64::EPSILON * self.row_sums().fold(f64::INFINITY, f64::min)
    }

    /// Checks what a direct solver gave. Such a solver is *backward stable*: it leaves a residual of
    /// the size of rounding errors, however ill-conditioned the matrix.
    ///
    /// A singular matrix has many solutions, and rounding can hide its zero pivot. That shows here, as
    /// an `x` that solves the system and is far from the known one, and it is an error.
    pub fn check_direct(&self, report: &mut Report, name: &str, x: &[f64]) -> Result<()> {
        let roundings = 16.0 * (x.len() as f64).sqrt();
        let allowed_for = |largest: f64| roundings * f64::EPSILON * self.norm() * largest;
        if self.least_margin().is_none() {
            let largest = x.iter().fold(2.0, |largest: f64, x| largest.max(x.abs()));
            let solves = self.residuals(x).all(|residual| residual.abs() <= allowed_for(largest));
            let has_overflowed = x.iter().any(|x| x.is_infinite());
            if solves || has_overflowed {
                self.require_near_solution(x, 1e-3)?;
            }
        }
        self.check(report, name, x, allowed_for(2.0));
        Ok(())
    }

    /// Fails if `x`, which solves the system, is further than `distance` from the known solution.
    pub fn require_near_solution(&self, x: &[f64], distance: f64) -> Result<()> {
        let error = self.largest_error(x);
        ensure!(
            error <= distance,
            "the matrix is singular, or too ill-conditioned for this solver: two solutions differ by \
             {error:.1e}\n  fix: give a matrix that has an inverse"
        );
        Ok(())
    }

    /// Checks what an iterative solver gave, which stopped when its residual was no longer than `goal`.
    ///
    /// Such a solver only updates its residual, and rounding lets that drift from the true one.
    pub fn check_iterated<T: Real>(
        &self,
        report: &mut Report,
        name: &str,
        x: &[T],
        goal: f64,
        iterations: usize,
    ) {
        let x: Vec<f64> = x.iter().map(|&element| element.into()).collect();
        let drift = 4.0 * (1.0 + iterations as f64).sqrt() * T::EPSILON * self.norm();
        self.check(report, name, &x, goal + drift);
    }

    /// Checks each element of the true residual `b - A x`. Where the matrix gives a bound, it also
    /// checks each element of `x` against the known solution.
    fn check(&self, report: &mut Report, name: &str, x: &[f64], allowed: f64) {
        let residuals: Vec<f64> = self.residuals(x).collect();
        report.check_each_close(format!("{name}: b - A x"), &residuals, |_| (0.0, allowed));
        match self.least_margin() {
            Some(margin) => {
                let expected = |i: usize| (self.solution[i], allowed / margin);
                report.check_each_close(format!("{name}: x"), x, expected);
            }
            None => {
                report.show(format!("{name}: x is off by at most {:.1e}", self.largest_error(x)))
            }
        }
    }

    fn residuals(&self, x: &[f64]) -> impl Iterator<Item = f64> {
        self.b.iter().enumerate().map(|(row, b)| b - row_times(&self.matrix, row, x))
    }

    fn largest_error(&self, x: &[f64]) -> f64 {
        x.iter().zip(&self.solution).map(|(x, known)| (x - known).abs()).fold(0.0, f64::max)
    }

    /// For each row, the sum of its elements' sizes.
    fn row_sums(&self) -> impl Iterator<Item = f64> {
        (0..self.b.len()).map(|row| self.matrix.row(row).map(|(_, value)| value.abs()).sum())
    }

    /// The most that A can enlarge a vector's largest element by.
    fn norm(&self) -> f64 {
        self.row_sums().fold(0.0, f64::max)
    }

    /// The least by which a diagonal element exceeds the rest of its row, if each does by more than
    /// rounding could. No element of `x` is then further off than the largest residual over this.
    fn least_margin(&self) -> Option<f64> {
        let margin = |(row, sum): (usize, f64)| 2.0 * self.matrix.get(row, row).abs() - sum;
        let least = self.row_sums().enumerate().map(margin).fold(f64::INFINITY, f64::min);
        (least > 1e-8 * self.norm()).then_some(least)
    }
}

/// Its size.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknowns: {}, entries: {}", self.b.len(), self.matrix.values().len())
    }
}

fn row_times(matrix: &Csr<f64>, row: usize, x: &[f64]) -> f64 {
    matrix.row(row).map(|(column, value)| value * x[column]).sum()
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};

    use super::*;

    const PLATE: Plate = Plate { width: 7, height: 5, leak: 1.0 / 256.0, is_symmetric: false };

    fn two_by_two([[a, b], [c, d]]: [[f64; 2]; 2]) -> Result<System> {
        System::new(Csr::new(vec![0, 2, 4], vec![0, 1, 0, 1], vec![a, b, c, d])?)
    }

    #[test]
    fn one_element_that_is_slightly_off_fails_each_check() -> Result<()> {
        for system in [System::of(PLATE)?, two_by_two([[1.0, 2.0], [3.0, 4.0]])?] {
            let check =
                |report: &mut Report, x: &[f64]| system.check_direct(report, "x", x).unwrap();
            checks_notice(&system.solution, |x| x + 1e-9, check);
        }
        let rod = System::of(Plate::rod(1000))?;
        let single: Vec<f32> = rod.solution.iter().map(|&x| x as f32).collect();
        checks_notice(
            &single,
            |x| x + 1e-4,
            |report, x| rod.check_iterated(report, "x", x, 1e-5, 30),
        );
        Ok(())
    }

    #[test]
    fn a_solution_that_nothing_wrote_fails() -> Result<()> {
        let system = two_by_two([[1.0, 2.0], [3.0, 4.0]])?;
        let check = |report: &mut Report| system.check_direct(report, "x", &[f64::NAN; 2]).unwrap();
        assert_eq!(failed_checks(check), ["x: b - A x"]);
        Ok(())
    }

    #[test]
    fn stale_factors_would_fail() -> Result<()> {
        let first = System::of(PLATE)?;
        for next in [first.with_other_values(1), first.with_another_solution(1)] {
            let check =
                |report: &mut Report| next.check_direct(report, "x", &first.solution).unwrap();
            assert_eq!(failed_checks(check).len(), 2);
        }
        assert_ne!(first.with_other_values(1).matrix, first.matrix);
        Ok(())
    }

    #[test]
    fn a_second_solution_shows_a_singular_matrix() -> Result<()> {
        let system = two_by_two([[0.1, 0.2], [0.3, 0.6]])?;
        let other = [system.solution[0] + 2.0, system.solution[1] - 1.0];
        let error = system.check_direct(&mut Report::default(), "x", &other).unwrap_err();
        assert!(error.to_string().contains("singular"), "{error}");

        let error = two_by_two([[1.0, 0.0], [2.0, 0.0]]).err().unwrap();
        assert!(error.to_string().contains("column 2 is all zeros"), "{error}");
        Ok(())
    }

    #[test]
    fn a_plate_is_symmetric_on_request_and_exact_in_f32() -> Result<()> {
        assert!(System::of(PLATE)?.require_symmetry().is_err());
        let system = System::of(Plate { is_symmetric: true, ..PLATE })?;
        system.require_symmetry()?;
        assert_eq!(system.least_margin(), Some(PLATE.leak));
        let (matrix, b) = system.in_precision::<f32>();
        assert_eq!(matrix.map(|_, value| f64::from(value)), system.matrix);
        assert!(b.into_iter().map(f64::from).eq(system.b));
        Ok(())
    }
}
