//! Two sources f whose solutions u are known.

use std::f64::consts::TAU;

use fft_trial::{forward_2d, inverse_2d, is_close, narrow, rounding, widen};
use harness::Report;
use rand::RngExt;
use simt::Complex;

pub(crate) struct Problem {
    name: &'static str,
    pub(crate) source: Vec<Complex<f32>>,
    solution: Vec<Complex<f64>>,
}

impl Problem {
    /// What the host takes while it solves one. The GPUs take less.
    pub(crate) const BYTES_PER_POINT: usize = 6 * size_of::<Complex<f64>>();

    /// The host's own solution takes n³ steps, so a large square gets only the bump.
    pub(crate) fn all(n: usize) -> Vec<Self> {
        match n {
            ..=1024 => vec![Self::bump(n), Self::noise(n)],
            _ => vec![Self::bump(n)],
        }
    }

    /// u is a Gaussian bump, less its mean, and f is its Laplacian by calculus. The bump is narrow enough
    /// to vanish before it meets itself round the edge, and wide enough for 32 points.
    fn bump(n: usize) -> Self {
        const CENTRE: [f64; 2] = [0.4, 0.55];
        const VARIANCE: f64 = 0.065 * 0.065;
        let distance_squared = |i: usize| {
            let x = (i % n) as f64 / n as f64 - CENTRE[0];
            let y = (i / n) as f64 / n as f64 - CENTRE[1];
            (x - x.round()).powi(2) + (y - y.round()).powi(2)
        };
        let bump = |r2: f64| (-r2 / (2.0 * VARIANCE)).exp();
        let laplacian = |r2: f64| (r2 - 2.0 * VARIANCE) / VARIANCE.powi(2) * bump(r2);
        let points = || (0..n * n).map(distance_squared);
        Self {
            name: "a bump, against calculus",
            source: points().map(|r2| narrow(laplacian(r2).into())).collect(),
            solution: points().map(|r2| (bump(r2) - TAU * VARIANCE).into()).collect(),
        }
    }

    /// f is random, so that it has the high frequencies too. The host solves it in `f64`.
    fn noise(n: usize) -> Self {
        let mut rng = harness::rng(1);
        let random = |_| Complex::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
        let source: Vec<Complex<f32>> = (0..n * n).map(random).collect();

        let wavenumber = |k: usize| TAU * if 2 * k <= n { k as f64 } else { k as f64 - n as f64 };
        let mut spectrum = forward_2d(&source.iter().map(|&z| widen(z)).collect::<Vec<_>>(), n);
        spectrum[0] = Complex::default();
        for (i, wave) in spectrum.iter_mut().enumerate().skip(1) {
            *wave /= -(wavenumber(i % n).powi(2) + wavenumber(i / n).powi(2)) * (n * n) as f64;
        }
        Self { name: "noise, against f64", source, solution: inverse_2d(&spectrum, n) }
    }

    pub(crate) fn check(&self, report: &mut Report, result: &[Complex<f32>]) {
        let size = self.solution.iter().map(|u| u.norm()).fold(0.0, f64::max);
        let allowed = rounding(self.solution.len()) * size;
        let verdicts =
            self.solution.iter().enumerate().map(|(i, &u)| is_close(result[i], u, allowed));
        report.check_all(self.name, verdicts);
    }
}

#[test]
fn the_kernel_solves_both_in_two_uneven_parts_and_a_small_error_fails() -> simt_host::Result<()> {
    use cust::prelude::*;

    let gpu = simt_host::Gpu::for_test()?;
    let invert = gpu.module(simt_host::GpuCode::CPU_ONLY)?.kernel(kernels::invert_laplacian)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    for n in [32, 33] {
        for problem in Problem::all(n) {
            let source: Vec<_> = problem.source.iter().map(|&z| widen(z)).collect();
            let spectrum: Vec<_> = forward_2d(&source, n).into_iter().map(narrow).collect();
            let mut divided = Vec::new();
            for values in spectrum.chunks(17 * n) {
                let mut part = DeviceBuffer::from_slice(values)?;
                let config = harness::LaunchConfig::covering(values.len(), 256);
                invert.run(config, &stream, (n as u32, divided.len() as u32, &mut part))?;
                divided.extend(part.as_host_vec()?.into_iter().map(widen));
            }
            let right: Vec<_> = inverse_2d(&divided, n).into_iter().map(narrow).collect();
            let damage = |u: Complex<f32>| u * 1.001;
            harness::testing::checks_notice(&right, damage, |report, u| problem.check(report, u));
        }
    }
    Ok(())
}
