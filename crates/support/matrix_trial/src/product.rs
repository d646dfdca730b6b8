//! Random matrices to multiply, and the check of every element of their product.

use cuda_libraries::Real;
use harness::Report;
use rand::RngExt;

/// How a matrix lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Column by column, as in Fortran and BLAS.
    ColumnMajor,
    /// Row by row, as in C and Rust.
    RowMajor,
}

/// The inputs of `c = alpha a b + beta c`, for one or more sets of matrices that lie end to end.
pub struct Product<T> {
    /// The left matrices, each m x k.
    pub a: Vec<T>,
    /// The right matrices, each k x n.
    pub b: Vec<T>,
    /// What the results hold at the start, each m x n.
    pub c: Vec<T>,
    /// Each element of `a b`.
    sums: Vec<f64>,
    /// The same with every term made positive, which is what rounding errors are in proportion to.
    magnitudes: Vec<f64>,
    k: usize,
}

impl<T: Real> Product<T> {
    /// The bytes that the inputs, the result and the check take for one set.
    pub fn bytes([m, n, k]: [usize; 3]) -> usize {
        (m * k + k * n + m * n) * 2 * (size_of::<T>() + size_of::<f64>())
    }

    /// `count` sets of matrices, none like another, with elements between -1 and 1.
    pub fn random(size @ [m, n, k]: [usize; 3], count: usize, order: Order) -> Self {
        let mut rng = harness::rng(1);
        let mut random = |len: usize| -> Vec<T> {
            (0..len * count).map(|_| T::nearest(rng.random_range(-1.0..1.0))).collect()
        };
        let a = random(m * k);
        let b = random(k * n);
        let c = random(m * n);
        let sums = multiply(&a, &b, size, order, std::convert::identity);
        let magnitudes = multiply(&a, &b, size, order, f64::abs);
        Self { a, b, c, sums, magnitudes, k }
    }

    /// Checks every element of a `result` against the product in `f64`. `factors` are alpha and beta.
    pub fn check(&self, report: &mut Report, name: &str, factors: [T; 2], result: &[T]) {
        report.check_all(name, self.verdicts(factors, result));
    }

    /// What that check finds for each element.
    ///
    /// The k roundings of a sum fall either way, so their total grows as the root of k. That bound is
    /// tight enough to notice one lost term, or a product in TF32 where `f32` was asked for.
    pub fn verdicts(
        &self,
        factors: [T; 2],
        result: &[T],
    ) -> impl Iterator<Item = Result<(), String>> {
        let [alpha, beta]: [f64; 2] = factors.map(T::into);
        let roundings = 2.0 + (self.k as f64).sqrt();
        (0..self.c.len()).map(move |i| {
            let old = beta * self.c[i].into();
            let expected = alpha * self.sums[i] + old;
            let allowed = roundings * T::EPSILON * (alpha.abs() * self.magnitudes[i] + old.abs());
            let actual: f64 = result[i].into();
            match (actual - expected).abs() <= allowed {
                true => Ok(()),
                false => Err(format!("is {actual:e}, and {expected:e} ± {allowed:.1e} is right")),
            }
        })
    }
}

/// The product of each pair of matrices, after `map` has been applied to their elements.
fn multiply<T: Real>(
    a: &[T],
    b: &[T],
    [m, n, k]: [usize; 3],
    order: Order,
    map: fn(f64) -> f64,
) -> Vec<f64> {
    let widen = |matrix: &[T]| matrix.iter().map(|&x| map(x.into())).collect::<Vec<f64>>();
    // The distances from one row to the next, and from one column to the next.
    let strides = |rows: usize, columns: usize| match order {
        Order::ColumnMajor => (1, rows as isize),
        Order::RowMajor => (columns as isize, 1),
    };
    let (a_row, a_column) = strides(m, k);
    let (b_row, b_column) = strides(k, n);
    let (c_row, c_column) = strides(m, n);

    let mut products = Vec::new();
    for (a, b) in a.chunks_exact(m * k).map(widen).zip(b.chunks_exact(k * n).map(widen)) {
        let mut c = vec![0.0; m * n];
        // SAFETY: each matrix has rows times columns elements, which its strides stay inside.
        unsafe {
            matrixmultiply::dgemm(
                m,
                k,
                n,
                1.0,
                a.as_ptr(),
                a_row,
                a_column,
                b.as_ptr(),
                b_row,
                b_column,
                0.0,
                c.as_mut_ptr(),
                c_row,
                c_column,
            );
        }
        products.extend(c);
    }
    products
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};

    use super::*;

    const SIZE: [usize; 3] = [5, 7, 300];
    const FACTORS: [f32; 2] = [1.5, -0.5];

    /// What a library would give: a plain sum in `f32`, of inputs that `round` may have shortened.
    fn column_major_result(product: &Product<f32>, round: fn(f32) -> f32) -> Vec<f32> {
        let [m, n, k] = SIZE;
        let element = |i: usize| {
            let a = &product.a[i / (m * n) * m * k..];
            let column_of_b = &product.b[i / m * k..];
            let sum: f32 = (0..k).map(|j| round(a[j * m + i % m]) * round(column_of_b[j])).sum();
            FACTORS[0] * sum + FACTORS[1] * product.c[i]
        };
        (0..product.c.len()).map(element).collect()
    }

    #[test]
    fn one_element_that_is_slightly_off_fails() {
        let product = Product::random(SIZE, 3, Order::ColumnMajor);
        let right = column_major_result(&product, |x| x);
        checks_notice(&right, |x| x + 0.001, |report, c| product.check(report, "c", FACTORS, c));
    }

    #[test]
    fn a_product_in_tf32_or_in_the_other_order_fails() {
        let to_tf32 = |x: f32| f32::from_bits((x.to_bits() + 0x1000) & !0x1fff);
        for (order, round) in
            [(Order::ColumnMajor, to_tf32 as fn(_) -> _), (Order::RowMajor, |x| x)]
        {
            let product = Product::random(SIZE, 1, order);
            let wrong = column_major_result(&product, round);
            assert_eq!(failed_checks(|report| product.check(report, "c", FACTORS, &wrong)), ["c"]);
        }
    }
}
