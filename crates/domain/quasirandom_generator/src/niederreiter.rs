//! The generator matrices of Niederreiter's sequence, as Bratley, Fox and Niederreiter build them in
//! "Implementation and tests of low-discrepancy sequences" (1992).
//!
//! Each dimension has an irreducible polynomial whose coefficients are 0 or 1. Here that is an integer,
//! with a bit for each power, so adding two is their XOR.

use kernels::Matrix;

/// A polynomial for each dimension: `x`, `x + 1`, `x^2 + x + 1` and so on.
pub(crate) fn irreducible_polynomials() -> impl Iterator<Item = u64> {
    (2u64..).filter(|&candidate| {
        let mut divisors = 2..2 << (candidate.ilog2() / 2);
        divisors.all(|divisor| remainder(candidate, divisor) != 0)
    })
}

/// The rows come in groups, of as many as the polynomial's degree. Each group has the next power of the
/// polynomial, and its rows are one sequence of that power, shifted further each time.
pub(crate) fn matrix(polynomial: u64) -> Matrix {
    let degree = polynomial.ilog2();
    let mut columns = [0; 32];
    let mut power = 1;
    let mut sequence = 0;
    for row in 0..32 {
        if row % degree == 0 {
            power = product(power, polynomial);
            sequence = recurring_sequence(power, row);
        }
        for (bit, column) in (0..).zip(&mut columns) {
            let entry = sequence >> (bit + row % degree) & 1;
            *column |= (entry as u32) << (31 - row);
        }
    }
    columns
}

/// 64 bits of the linear recurrence that `polynomial` describes. It starts with `zeros`, and then ones.
fn recurring_sequence(polynomial: u64, zeros: u32) -> u64 {
    let degree = polynomial.ilog2();
    let mut bits = (1 << degree) - (1 << zeros);
    for next in degree..64 {
        let terms: u64 = bits >> (next - degree) & polynomial;
        bits |= u64::from(terms.count_ones() % 2) << next;
    }
    bits
}

fn product(a: u64, b: u64) -> u64 {
    (0..=b.ilog2()).filter(|power| b >> power & 1 == 1).fold(0, |sum, power| sum ^ a << power)
}

fn remainder(mut dividend: u64, divisor: u64) -> u64 {
    while dividend != 0 && dividend.ilog2() >= divisor.ilog2() {
        dividend ^= divisor << (dividend.ilog2() - divisor.ilog2());
    }
    dividend
}
