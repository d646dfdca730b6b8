//! Half precision packs two numbers into a register, and is good for storing but poor for summing.
//!
//! A half has 11 significant bits, so a sum stops growing at about 2048 times its terms. In the
//! output, follow the error as each running sum gets more terms. Fusing saves a rounding, but only a
//! wider sum saves the result.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, Unit, count};
use rand::RngExt;
use simt::float::F16x2;
use simt::{View, ViewMut};

/// The numbers of products that one running sum adds up, one for each column of the table.
const TERMS: [usize; 4] = [4, 64, 1024, 8192];

/// A half holds every whole number up to 2048. This many products of numbers up to 4 stay within that.
const EXACT_TERMS: usize = 128;

/// The unit roundoff, or largest relative error of one rounding, of a half and of an `f32`.
const HALF: f64 = 1.0 / 2048.0;
const SINGLE: f64 = f32::EPSILON as f64 / 2.0;

const WARP: usize = simt::warp::SIZE as usize;

#[derive(clap::Args)]
struct Args {
    /// Elements in each vector [default: 2^22, or 2^19 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,
}

type Product<'gpu> = Function<'gpu, (View<F16x2>, View<F16x2>, usize, ViewMut<f32>)>;
type Vectors = [Vec<F16x2>; 2];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 19));
    // Two halves, and a byte to cover the results.
    gpu.require_memory("--n", n, size_of::<F16x2>() + 1)?;
    let mut rng = harness::rng(1);
    let whole: Vectors = std::array::from_fn(|_| pack(n, || rng.random_range(1..=4) as f32));
    let fractions: Vectors = std::array::from_fn(|_| pack(n, || rng.random_range(0.5..1.0)));
    // One lane works out -48 * 46 + 47 * 47, which is 1. But a half rounds 47 * 47 to 48 * 46.
    let cancelling = [in_one_sum(-48.0, 47.0), in_one_sum(46.0, 47.0)];

    let exact_whole = exact_parts(&whole, EXACT_TERMS);
    let exact_fractions = TERMS.map(|terms| exact_parts(&fractions, terms));
    let total: f64 = exact_fractions[0].iter().sum();
    let mut rows = Vec::new();
    for (name, kernel, roundoff, expected_difference) in [
        ("operators", gpu.kernel(kernels::with_operators)?, HALF, 0.0),
        ("fused", gpu.kernel(kernels::fused)?, HALF, 1.0),
        ("sums in f32", gpu.kernel(kernels::widened)?, SINGLE, 1.0),
    ] {
        let parts = multiply(&kernel, &whole, EXACT_TERMS)?;
        report.check_each(format!("{name}, whole numbers"), &parts, |part| exact_whole[part]);
        let difference = multiply(&kernel, &cancelling, 2)?[0];
        report.check_eq(format!("{name}, 47 * 47 - 48 * 46"), difference, expected_difference);

        let mut errors = Vec::new();
        let mut verdicts = Vec::new();
        for (terms, exact) in TERMS.into_iter().zip(&exact_fractions) {
            let parts = multiply(&kernel, &fractions, terms)?;
            let bound = relative_error_bound(roundoff, terms);
            let mut error = 0.0;
            for (&part, &exact) in parts.iter().zip(exact) {
                verdicts.push(is_within(bound, part, exact));
                error += (part - exact).abs();
            }
            errors.push(error / total * 1e6);
        }
        report.check_all(format!("{name}, fractions"), verdicts);
        rows.push((name, errors));
    }
    let cases = TERMS.map(|terms| format!("{terms} terms"));
    report.comparison("error in millionths", Unit::Ratio, &cases, &rows);
    Ok(())
}

/// Runs the kernel, and gives each warp's part of the scalar product.
fn multiply(kernel: &Product<'_>, [a, b]: &Vectors, terms: usize) -> Result<Vec<f64>> {
    let a = DeviceBuffer::from_slice(a)?;
    let b = DeviceBuffer::from_slice(b)?;
    let warps = a.len().div_ceil(WARP * terms);
    let mut parts = harness::poisoned(warps)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(warps * WARP, 128);
    kernel.run(config, &stream, (&a, &b, terms, &mut parts))?;
    Ok(parts.as_host_vec()?.into_iter().map(f64::from).collect())
}

/// Draws `len` numbers and rounds them to halves, in pairs. An odd one out is paired with zero.
fn pack(len: usize, mut draw: impl FnMut() -> f32) -> Vec<F16x2> {
    let mut pairs = Vec::new();
    for i in (0..len).step_by(2) {
        let low = draw();
        let high = if i + 1 < len { draw() } else { 0.0 };
        pairs.push(F16x2::from_f32([low, high]));
    }
    pairs
}

/// Zeros, but for two numbers that are a warp apart, so that lane 0 adds both to one running sum.
fn in_one_sum(first: f32, second: f32) -> Vec<F16x2> {
    let mut pairs = vec![F16x2::default(); WARP + 1];
    pairs[0] = F16x2::from_f32([first, 0.0]);
    pairs[WARP] = F16x2::from_f32([second, 0.0]);
    pairs
}

/// The worst relative error of a warp's part, if all terms are positive.
///
/// A term is rounded once as a product, at most `terms` times in its running sum, and six times in
/// the warp's reduction. For the longest sums in half precision, this bound is very loose.
fn relative_error_bound(roundoff: f64, terms: usize) -> f64 {
    (1.0 + roundoff).powi(terms as i32 + 1) * (1.0 + SINGLE).powi(6) - 1.0
}

/// Checks that the relative error of `part` is at most `bound`.
fn is_within(bound: f64, part: f64, exact: f64) -> Result<(), String> {
    if (part - exact).abs() <= bound * exact {
        Ok(())
    } else {
        Err(format!("is {part:e}, not {exact:e}"))
    }
}

/// The reference: each warp's part in `f64`, which is wide enough to be exact.
fn exact_parts([a, b]: &Vectors, terms: usize) -> Vec<f64> {
    std::iter::zip(a.chunks(WARP * terms), b.chunks(WARP * terms))
        .map(|(a, b)| exact_product(a, b))
        .collect()
}

fn exact_product(a: &[F16x2], b: &[F16x2]) -> f64 {
    let mut sum = 0.0;
    for (a, b) in a.iter().zip(b) {
        sum += f64::from(a.0[0]) * f64::from(b.0[0]) + f64::from(a.0[1]) * f64::from(b.0[1]);
    }
    sum
}
