//! The decomposition by its definition, and its inverse, in `f64`.

/// Coefficient 0 is the signal's sum. Each other belongs to an interval, and is the sum of its first half
/// less that of its second. Each is divided by the square root of its interval's length.
pub(crate) fn decompose(signal: &[f32]) -> Vec<f64> {
    let mut coefficients = vec![0.0; signal.len()];
    let sum = visit(signal, 1, &mut coefficients);
    coefficients[0] = sum / (signal.len() as f64).sqrt();
    coefficients
}

/// Fills in the coefficients of `interval` and its parts, and gives its sum.
fn visit(interval: &[f32], index: usize, coefficients: &mut [f64]) -> f64 {
    if let [value] = interval {
        return f64::from(*value);
    }
    let (first, second) = interval.split_at(interval.len() / 2);
    let first_sum = visit(first, 2 * index, coefficients);
    let second_sum = visit(second, 2 * index + 1, coefficients);
    coefficients[index] = (first_sum - second_sum) / (interval.len() as f64).sqrt();
    first_sum + second_sum
}

/// The length of the interval that coefficient `index` of `n` belongs to.
pub(crate) fn interval_len(index: usize, n: usize) -> usize {
    n >> index.max(1).ilog2()
}

/// The signal that has these coefficients.
pub(crate) fn reconstruct(coefficients: &[f32]) -> Vec<f64> {
    let mut values = vec![f64::from(coefficients[0])];
    while values.len() < coefficients.len() {
        let details = coefficients[values.len()..].iter().map(|&detail| f64::from(detail));
        let pairs =
            values.iter().zip(details).flat_map(|(sum, detail)| [sum + detail, sum - detail]);
        values = pairs.map(|value| value * std::f64::consts::FRAC_1_SQRT_2).collect();
    }
    values
}
