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

/// The products that one running sum gets.
const TERMS: [usize; 4] = [4, 64, 1024, 8192];

/// This many products of numbers up to 4 stay within 2048, up to which a half holds every whole number.
const EXACT_TERMS: usize = 128;

/// The largest relative error of one rounding, to a half and to an `f32`.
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
    let whole = [(); 2].map(|()| pack(n, |_| rng.random_range(1..=4) as f32));
    let fractions = [(); 2].map(|()| pack(n, |_| rng.random_range(0.5..1.0)));
    // One lane works out -48 * 46 + 47 * 47, which is 1. But a half rounds 47 * 47 to 48 * 46.
    let cancelling = [-48.0, 46.0].map(|first| {
        pack(
            2 * WARP + 1,
            |i| if i % (2 * WARP) == 0 { [first, 47.0][i / (2 * WARP)] } else { 0.0 },
        )
    });

    let (exact_whole, exact) =
        (exact_parts(&whole, EXACT_TERMS), TERMS.map(|t| exact_parts(&fractions, t)));
    let total: f64 = exact[0].iter().sum();
    let mut rows = Vec::new();
    for (name, kernel, rounding, remainder) in [
        ("operators", gpu.kernel(kernels::with_operators)?, HALF, 0.0),
        ("fused", gpu.kernel(kernels::fused)?, HALF, 1.0),
        ("sums in f32", gpu.kernel(kernels::widened)?, SINGLE, 1.0),
    ] {
        let parts = multiply(&kernel, &whole, EXACT_TERMS)?;
        report.check_each(format!("{name}, whole numbers"), &parts, |part| exact_whole[part]);
        let difference = multiply(&kernel, &cancelling, 2)?[0];
        report.check_eq(format!("{name}, 47 * 47 - 48 * 46"), difference, remainder);

        let (mut errors, mut verdicts) = (Vec::new(), Vec::new());
        for (terms, exact) in TERMS.into_iter().zip(&exact) {
            let parts = multiply(&kernel, &fractions, terms)?;
            // A positive term is rounded once as a product, at most `terms` times in its sum, and six
            // times in the warp. For the longest sums in half, that promises next to nothing.
            let bound = (1.0 + rounding).powi(terms as i32 + 1) * (1.0 + SINGLE).powi(6) - 1.0;
            verdicts.extend(parts.iter().zip(exact).map(|(part, exact)| {
                let is_close = (part - exact).abs() <= bound * exact;
                is_close.then_some(()).ok_or_else(|| format!("is {part:e}, not {exact:e}"))
            }));
            let error: f64 =
                parts.iter().zip(exact).map(|(part, exact)| (part - exact).abs()).sum();
            errors.push(error / total * 1e6);
        }
        report.check_all(format!("{name}, fractions"), verdicts);
        rows.push((name, errors));
    }
    let cases = TERMS.map(|terms| format!("{terms} terms"));
    report.comparison("error in millionths", Unit::Ratio, &cases, &rows);
    Ok(())
}

/// Rounds `len` numbers to halves, in pairs. An odd one out is paired with zero.
fn pack(len: usize, mut number: impl FnMut(usize) -> f32) -> Vec<F16x2> {
    let mut padded = |i| if i < len { number(i) } else { 0.0 };
    (0..len).step_by(2).map(|i| F16x2::from_f32([padded(i), padded(i + 1)])).collect()
}

/// Runs the kernel, and gives each warp's part of the scalar product.
fn multiply(kernel: &Product<'_>, [a, b]: &Vectors, terms: usize) -> Result<Vec<f64>> {
    let (a, b) = (DeviceBuffer::from_slice(a)?, DeviceBuffer::from_slice(b)?);
    let warps = a.len().div_ceil(WARP * terms);
    let mut parts = harness::poisoned(warps)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let config = LaunchConfig::covering(warps * WARP, 128);
    // SAFETY: the three buffers live, untouched, until the stream has been synchronised.
    unsafe { kernel.launch(config, &stream, (&a, &b, terms, &mut parts))? };
    stream.synchronize()?;
    Ok(parts.as_host_vec()?.into_iter().map(f64::from).collect())
}

/// The same parts in `f64`, which has room for every bit of them.
fn exact_parts([a, b]: &Vectors, terms: usize) -> Vec<f64> {
    let product = |(a, b): (&F16x2, &F16x2)| {
        f64::from(a.0[0]) * f64::from(b.0[0]) + f64::from(a.0[1]) * f64::from(b.0[1])
    };
    std::iter::zip(a.chunks(WARP * terms), b.chunks(WARP * terms))
        .map(|(a, b)| a.iter().zip(b).map(product).sum())
        .collect()
}
