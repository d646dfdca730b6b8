//! What the points and the deviates are held against.

use std::f64::consts::FRAC_1_SQRT_2;

use harness::Report;
use kernels::Matrix;
use rayon::prelude::*;

/// A fraction's 1.
pub(crate) const ONE: f64 = (1u64 << 32) as f64;

/// One dimension of the points, each from the one before: counting up flips the lowest bits of the index.
pub(crate) fn in_turn(matrix: &Matrix, points: usize) -> impl Iterator<Item = u32> {
    let mut next = 0;
    (0..points).map(move |index| {
        let fraction = next;
        for column in &matrix[..=index.trailing_ones() as usize] {
            next ^= column;
        }
        fraction
    })
}

/// What makes the sequence even, and would not hold with a wrong matrix. In the dimension of a
/// polynomial of degree `t + 1`, each aligned run of `2^k` points has `2^t` in each of `2^(k - t)` intervals.
pub(crate) fn is_stratified(mut fractions: &[u32], polynomial: u64) -> Result<(), String> {
    while let Some(k) = fractions.len().checked_ilog2() {
        let (run, rest) = fractions.split_at(1 << k);
        let digits = k.saturating_sub(polynomial.ilog2() - 1);
        let mut counts = vec![0u32; 1 << digits];
        for &fraction in run {
            counts[(u64::from(fraction) >> (32 - digits)) as usize] += 1;
        }
        if let Some(count) = counts.iter().find(|&&count| count != 1 << (k - digits)) {
            return Err(format!("has {count} of {} points in one of {}", run.len(), counts.len()));
        }
        fractions = rest;
    }
    Ok(())
}

/// Checks with no inverse function: a deviate is within `tolerance` of the truth if its probability lies
/// between those of the two ends of that range.
pub(crate) fn check_deviates(
    report: &mut Report,
    name: &str,
    fractions: &[u32],
    deviates: &[f32],
    tolerance: f64,
) {
    let normal_cdf = |x: f64| 0.5 * libm::erfc(-x * FRAC_1_SQRT_2);
    let is_right = |(&fraction, &deviate): (&u32, &f32)| {
        let deviate = f64::from(deviate);
        let range = normal_cdf(deviate - tolerance)..=normal_cdf(deviate + tolerance);
        range.contains(&((f64::from(fraction) + 0.5) / ONE))
    };
    let verdicts: Vec<bool> = fractions.par_iter().zip(deviates).map(is_right).collect();
    let explained = verdicts.iter().enumerate().map(|(i, &is_right)| {
        let problem = || format!("is {} for {}", deviates[i], f64::from(fractions[i]) / ONE);
        is_right.then_some(()).ok_or_else(problem)
    });
    report.check_all(name, explained);
}
