//! The transform and the convolution of one signal, in `f64`.

use rayon::prelude::*;

/// A filter with more taps would take too long by the definition.
const MOST_DIRECT_TAPS: usize = 256;

/// By Sylvester's construction: the matrix of twice the size is `[[H, H], [H, -H]]`.
pub(crate) fn transform(values: &mut [f64]) {
    const WORTH_A_THREAD: usize = 1 << 14;
    if values.len() < 2 {
        return;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    if left.len() >= WORTH_A_THREAD {
        rayon::join(|| transform(left), || transform(right));
    } else {
        transform(left);
        transform(right);
    }
    for (a, b) in left.iter_mut().zip(right) {
        (*a, *b) = (*a + *b, *a - *b);
    }
}

/// Value `i` is the sum of `taps[j] * signal[i ^ j]`.
pub(crate) fn convolve(signal: &[f64], taps: &[f64]) -> Vec<f64> {
    if taps.len() <= MOST_DIRECT_TAPS {
        let value = |i: usize| taps.iter().enumerate().map(|(j, tap)| tap * signal[i ^ j]).sum();
        return (0..signal.len()).into_par_iter().map(value).collect();
    }
    let mut values = signal.to_vec();
    let mut filter = taps.to_vec();
    filter.resize(signal.len(), 0.0);
    transform(&mut values);
    transform(&mut filter);
    for (value, factor) in values.iter_mut().zip(filter) {
        *value *= factor / signal.len() as f64;
    }
    transform(&mut values);
    values
}
