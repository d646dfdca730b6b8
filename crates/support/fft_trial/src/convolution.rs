//! A random signal and filter, and the check of their convolution.

use harness::{Gpu, Report, Result, count};
use rand::RngExt;
use simt::Complex;

use crate::{is_close, rounding, widen};

/// `--n` and `--taps`. A sample takes them with `#[command(flatten)]`.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Lengths {
    /// Elements of the signal [default: what suits the sample]
    #[arg(long, value_parser = count(1..=1usize << 26))]
    n: Option<usize>,

    /// Weights of the filter
    #[arg(long, default_value_t = 11, value_parser = count(1..=4096usize))]
    taps: usize,
}

impl Lengths {
    /// The inputs, if there is room for them. `default_n` is the signal's length where no flag gives it.
    pub fn convolution(&self, gpu: &Gpu, default_n: usize) -> Result<Convolution> {
        let n = self.n.unwrap_or(default_n);
        // Padding may double the length, and there are up to six arrays with cuFFT's own.
        gpu.require_memory("--n", n, 12 * size_of::<Complex<f32>>())?;
        Ok(Convolution::random(n, self.taps))
    }
}

/// The sums `result[i] = Σ filter[k] signal[i + centre - k]`, where the signal is zero beyond its ends.
///
/// An FFT takes a signal to be periodic, so what the filter pushes out at one end comes in at the other.
/// Padding the signal with zeros keeps the two apart.
pub struct Convolution {
    signal: Vec<Complex<f32>>,
    filter: Vec<Complex<f32>>,
}

impl Convolution {
    /// A signal of `n` elements and a filter of `taps`, with both parts of each between -1 and 1.
    pub fn random(n: usize, taps: usize) -> Self {
        let mut rng = harness::rng(1);
        let mut random = |_| Complex::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
        Self { signal: (0..n).map(&mut random).collect(), filter: (0..taps).map(random).collect() }
    }

    fn centre(&self) -> usize {
        self.filter.len() / 2
    }

    /// The shortest length that leaves room for the filter's reach.
    pub fn least_len(&self) -> usize {
        (self.signal.len() + self.centre()).max(self.filter.len())
    }

    /// The next length from there with no prime factor above 7, which are those that cuFFT is fastest at.
    pub fn fast_len(&self) -> usize {
        let is_fast = |&len: &usize| {
            let mut rest = len;
            for factor in [2, 3, 5, 7] {
                while rest.is_multiple_of(factor) {
                    rest /= factor;
                }
            }
            rest == 1
        };
        (self.least_len()..).find(is_fast).expect("a power of two will do")
    }

    /// The signal, with zeros after it.
    pub fn padded_signal(&self, len: usize) -> Vec<Complex<f32>> {
        let mut padded = self.signal.clone();
        padded.resize(len, Complex::default());
        padded
    }

    /// The filter with its centre at element 0. The weights before the centre wrap round to the end.
    pub fn padded_filter(&self, len: usize) -> Vec<Complex<f32>> {
        let mut padded = self.filter.clone();
        padded.resize(len, Complex::default());
        padded.rotate_left(self.centre());
        padded
    }

    /// Checks the start of a padded `result` against the direct sums in `f64`.
    pub fn check(&self, report: &mut Report, name: &str, result: &[Complex<f32>]) {
        let size = self.filter.iter().map(|&weight| widen(weight).norm_sqr()).sum::<f64>().sqrt();
        let allowed = rounding(result.len()) * size;
        let verdict = |i| is_close(result[i], self.direct_sum(i), allowed);
        report.check_all(name, (0..self.signal.len()).map(verdict));
    }

    fn direct_sum(&self, i: usize) -> Complex<f64> {
        let mut sum = Complex::default();
        for (k, &weight) in self.filter.iter().enumerate() {
            let at = (i + self.centre()).checked_sub(k);
            if let Some(&value) = at.and_then(|at| self.signal.get(at)) {
                sum += widen(weight) * widen(value);
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};

    use super::*;
    use crate::{forward_2d, inverse_2d, narrow};

    fn by_fft(convolution: &Convolution, len: usize) -> Vec<Complex<f32>> {
        let [signal, filter] = [convolution.padded_signal(len), convolution.padded_filter(len)]
            .map(|values| forward_2d(&values.into_iter().map(widen).collect::<Vec<_>>(), len));
        let product: Vec<_> = signal.iter().zip(filter).map(|(&a, b)| a * b / len as f64).collect();
        inverse_2d(&product, len).into_iter().map(narrow).collect()
    }

    #[test]
    fn the_padded_inputs_give_the_direct_sums_and_a_small_error_fails() {
        for (n, taps) in [(1, 1), (1, 4), (3, 11), (50, 11), (51, 2)] {
            let convolution = Convolution::random(n, taps);
            for len in [convolution.least_len(), convolution.fast_len()] {
                let right = &by_fft(&convolution, len)[..n];
                let damage = |z: Complex<f32>| z + Complex::new(0.0, 3e-5);
                checks_notice(right, damage, |report, result| {
                    convolution.check(report, "c", result)
                });
            }
        }
    }

    #[test]
    fn one_zero_too_few_fails() {
        let convolution = Convolution::random(50, 11);
        assert_eq!([convolution.least_len(), convolution.fast_len()], [55, 56]);
        let wrapped = by_fft(&convolution, 54);
        assert_eq!(failed_checks(|report| convolution.check(report, "c", &wrapped)), ["c"]);
    }
}
