//! The equations to solve.

use std::path::Path;

use anyhow::{Result, ensure};
use number_table::Table;

const MOST_DEGREE: usize = 8;

/// Within these magnitudes, no polynomial overflows anywhere in the widest range.
const MAGNITUDES: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// Polynomials with one number of coefficients. Each starts with that of its highest power.
pub(crate) struct Polynomials {
    terms: usize,
    coefficients: Vec<f64>,
}

impl Polynomials {
    /// `(x - 1)² - a x`, for `a` from 0 up to 1. The first has a double root at 1, and from there the
    /// roots move apart.
    pub(crate) fn quadratics(count: usize) -> Self {
        let quadratic = |index: usize| [1.0, -2.0 - index as f64 / count as f64, 1.0];
        Self { terms: 3, coefficients: (0..count).flat_map(quadratic).collect() }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let matrix = Table::open("--input", path)?.matrix::<f64>()?;
        let shown = path.display();
        ensure!(
            (2..=MOST_DEGREE + 1).contains(&matrix.columns),
            "the rows of {shown} have a length of {}\n  \
             fix: give --input a polynomial in each row, as 2 to {} coefficients",
            matrix.columns,
            MOST_DEGREE + 1
        );
        for (row, number) in matrix.values.chunks(matrix.columns).zip(1..) {
            let mut magnitudes = row.iter().map(|value| value.abs()).filter(|&value| value != 0.0);
            ensure!(
                magnitudes.clone().next().is_some(),
                "polynomial {number} of {shown} is 0 everywhere\n  fix: take that row out"
            );
            ensure!(
                magnitudes.all(|magnitude| MAGNITUDES.contains(&magnitude)),
                "polynomial {number} of {shown} has a coefficient outside 1e-100 to 1e100\n  \
                 fix: multiply its row by a constant, which moves no root"
            );
        }
        Ok(Self { terms: matrix.columns, coefficients: matrix.values })
    }

    pub(crate) fn len(&self) -> usize {
        self.coefficients.len() / self.terms
    }

    pub(crate) fn degree(&self) -> usize {
        self.terms - 1
    }

    pub(crate) fn get(&self, index: usize) -> &[f64] {
        &self.coefficients[index * self.terms..][..self.terms]
    }

    /// The kernels' layout: all constant terms, then all factors of `x`, and so on.
    pub(crate) fn by_power(&self) -> Vec<f64> {
        let column = |term| self.coefficients.iter().skip(term).step_by(self.terms);
        (0..self.terms).rev().flat_map(column).copied().collect()
    }
}
