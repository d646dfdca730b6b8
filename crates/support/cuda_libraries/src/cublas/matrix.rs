//! How a buffer is read as a matrix.

use simt_host::Result;

use super::sys::Operation;
use crate::error::{int, require};

/// A buffer, read as a matrix in column-major order: each column lies in one piece.
///
/// The buffer is what a kernel would take: `&buffer` to read, `&mut buffer` to write, or a loan.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<B> {
    pub(crate) elements: B,
    pub(crate) shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    rows: usize,
    columns: usize,
    leading_dimension: usize,
    operation: Operation,
}

/// A shape that fits its buffer, in the library's integers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fitted {
    /// The rows and the columns, as they are stored.
    pub(crate) stored: [i32; 2],
    pub(crate) leading: i32,
    pub(crate) operation: Operation,
}

impl<B> Matrix<B> {
    /// A matrix with no gaps between its columns.
    pub fn new(elements: B, rows: usize, columns: usize) -> Self {
        let leading_dimension = rows.max(1);
        let shape = Shape { rows, columns, leading_dimension, operation: Operation::AsStored };
        Self { elements, shape }
    }

    /// The number of rows that it is stored with.
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// Sets the distance from each column's start to the next one's, in elements.
    #[must_use]
    pub fn with_leading_dimension(mut self, leading_dimension: usize) -> Self {
        self.shape.leading_dimension = leading_dimension;
        self
    }

    /// Its transpose, which the call reads in place. An output cannot be transposed.
    #[must_use]
    pub fn transposed(mut self) -> Self {
        self.shape.operation = match self.shape.operation {
            Operation::AsStored => Operation::Transposed,
            Operation::Transposed => Operation::AsStored,
        };
        self
    }
}

impl Shape {
    /// Holds the shape of the matrix `name` against a buffer of `len` elements.
    #[inline(always)]
    pub(crate) fn fit(self, name: &str, len: usize) -> Result<Fitted> {
        let Self { rows, columns, leading_dimension, operation } = self;
        let stored = [int(rows, "the number of rows")?, int(columns, "the number of columns")?];
        let leading = int(leading_dimension, "the leading dimension")?;
        require!(
            leading_dimension >= rows.max(1),
            "{name} has {rows} rows and a leading dimension of {leading_dimension}";
            fix "make the leading dimension at least the number of rows, and at least 1"
        );
        let needed = match rows.min(columns) {
            0 => 0,
            _ => leading_dimension * (columns - 1) + rows,
        };
        require!(
            needed <= len,
            "{name} is {rows} x {columns}, which takes {needed} elements, and its buffer has {len}";
            fix "give a larger buffer, or a smaller shape"
        );
        Ok(Fitted { stored, leading, operation })
    }

    /// The same for a matrix that is written.
    #[inline(always)]
    pub(crate) fn fit_output(self, name: &str, len: usize) -> Result<Fitted> {
        require!(
            self.operation == Operation::AsStored,
            "{name} is written, and so cannot be transposed";
            fix "transpose the inputs instead"
        );
        self.fit(name, len)
    }
}

impl Fitted {
    /// The rows and the columns that the call sees.
    #[inline(always)]
    pub(crate) fn size(self) -> [i32; 2] {
        let [rows, columns] = self.stored;
        if self.operation == Operation::AsStored { [rows, columns] } else { [columns, rows] }
    }

    /// The side of the matrix `name`, which must be square.
    pub(crate) fn side(self, name: &str) -> Result<i32> {
        let [rows, columns] = self.stored;
        require!(rows == columns, "{name} is {rows} x {columns}"; fix "give a square matrix");
        Ok(rows)
    }
}

/// `m`, `n` and `k` of the product `c = a b`.
#[inline(always)]
pub(super) fn product_size(a: Fitted, b: Fitted, c: Fitted) -> Result<[i32; 3]> {
    let [m, k] = a.size();
    let [b_rows, n] = b.size();
    let [c_rows, c_columns] = c.size();
    require!(
        k == b_rows && [m, n] == c.size(),
        "a is {m} x {k}, b is {b_rows} x {n} and c is {c_rows} x {c_columns}";
        fix "make them m x k, k x n and m x n"
    );
    Ok([m, n, k])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_column_needs_no_padding_and_nothing_less_will_do() {
        let shape = Matrix::new((), 3, 2).with_leading_dimension(5).shape;
        assert!(shape.fit("a", 8).is_ok());
        assert!(shape.fit("a", 7).unwrap_err().to_string().contains("takes 8 elements"));
        assert!(Matrix::new((), 0, 9).shape.fit("a", 0).is_ok());
    }

    #[test]
    fn shapes_that_the_library_would_misread_are_refused() {
        let overlapping = Matrix::new((), 3, 2).with_leading_dimension(2);
        assert!(overlapping.shape.fit("a", 100).is_err());
        assert!(Matrix::new((), 1 << 32, 1).shape.fit("a", usize::MAX).is_err());
        assert!(Matrix::new((), 2, 2).transposed().shape.fit_output("c", 4).is_err());
    }

    #[test]
    fn a_product_goes_by_the_transposed_size() {
        let fitted = |matrix: Matrix<()>| matrix.shape.fit("a", 100).unwrap();
        let a = Matrix::new((), 4, 2);
        let b = fitted(Matrix::new((), 4, 3));
        let c = fitted(Matrix::new((), 2, 3));
        assert_eq!(product_size(fitted(a.transposed()), b, c).unwrap(), [2, 3, 4]);
        assert!(product_size(fitted(a), b, c).is_err());
    }
}
