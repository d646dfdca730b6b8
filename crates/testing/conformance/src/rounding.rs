//! Arithmetic with directed rounding, against the software floats of `rustc_apfloat`.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::rounding::{DIRECTIONS, directed, narrowed};
use rand::RngExt;
use rustc_apfloat::ieee::{Double, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};
use simt::math::Rounding;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let grid = LaunchConfig::new(3, 64);
    let single = |x: Single| f32::from_bits(x.to_bits() as u32);
    let double = |x: Double| f64::from_bits(x.to_bits() as u64);

    let cases = operands::<Single>();
    let input: Vec<_> = cases.iter().map(|case| case.map(single)).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(directed::<f32>, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    let expected = cases.iter().flat_map(|&case| results(case)).map(single);
    check(suite, "f32 arithmetic", out.as_host_vec()?.as_flattened().as_flattened(), expected);

    let cases = operands::<Double>();
    let input: Vec<_> = cases.iter().map(|case| case.map(double)).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(directed::<f64>, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    let expected = cases.iter().flat_map(|&case| results(case)).map(double);
    check(suite, "f64 arithmetic", out.as_host_vec()?.as_flattened().as_flattened(), expected);

    // Products of two `f32`s reach past both ends of that type's range.
    let widen = |x: Single| -> Double { x.convert(&mut false).value };
    let product = |[a, b, _]: [Single; 3]| (widen(a) * widen(b)).value;
    let cases: Vec<Double> = operands().into_iter().map(product).collect();
    let input: Vec<_> = cases.iter().copied().map(double).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(narrowed, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    let narrow = |x: &Double| DIRECTIONS.map(|to| single(x.convert_r(mode(to), &mut false).value));
    check(suite, "f64 to f32", out.as_host_vec()?.as_flattened(), cases.iter().flat_map(narrow));
    Ok(())
}

/// Compares bits, so that the sign of a zero counts. Any NaN is as good as another.
fn check<T: Copy + Into<f64>>(
    suite: &mut Suite<'_>,
    name: &str,
    actual: &[T],
    expected: impl Iterator<Item = T>,
) {
    let verdicts = actual.iter().zip(expected).map(|(&actual, expected)| {
        let (actual, expected): (f64, f64) = (actual.into(), expected.into());
        let is_same =
            actual.to_bits() == expected.to_bits() || actual.is_nan() && expected.is_nan();
        if is_same { Ok(()) } else { Err(format!("is {actual:e}, not {expected:e}")) }
    });
    suite.report.check_all(format!("{name} with directed rounding"), verdicts);
}

/// Every triple of edge cases, and then random ones, of which some nearly cancel.
fn operands<F: Float>() -> Vec<[F; 3]> {
    let whole = |n| F::from_u128(n).value;
    let edges = [F::ZERO, F::SMALLEST, whole(1), whole(3), F::largest(), F::INFINITY];
    let edges: Vec<F> = edges.into_iter().flat_map(|x| [x, -x]).chain([F::NAN]).collect();
    let mut cases = Vec::new();
    for &a in &edges {
        for &b in &edges {
            cases.extend(edges.iter().map(|&c| [a, b, c]));
        }
    }

    let mut rng = harness::rng(1);
    let mut any = || F::from_bits(rng.random::<u128>() >> (128 - F::BITS));
    let near = |x: F, other: F| x.frexp(&mut 0).scalbn(other.ilogb().clamp(-2000, 2000));
    for _ in 0..400 {
        let [a, b, c] = [any(), any(), any()];
        let tiny = near(a, F::smallest_normalized());
        let moderate = near(b, whole(1));
        cases.push([a, b, c]);
        cases.push([a, near(b, a), near(c, (a * near(b, a)).value)]);
        cases.push([a, moderate, -(a * moderate).value]);
        cases.push([tiny, moderate, near(c, tiny)]);
    }
    cases
}

/// What `directed` writes for one input.
fn results<F: Float + FloatConvert<Quad>>([a, b, c]: [F; 3]) -> impl Iterator<Item = F>
where
    Quad: FloatConvert<F>,
{
    DIRECTIONS.into_iter().map(mode).flat_map(move |to| {
        let rounded =
            [a.add_r(b, to), a.sub_r(b, to), a.mul_r(b, to), a.div_r(b, to), a.mul_add_r(b, c, to)];
        rounded.map(|result| result.value).into_iter().chain([root(a, to)])
    })
}

/// The crate has no square root. The host's `f64` one is moved off itself, toward the exact root,
/// by far less than an ulp, and then rounded. A `Quad` holds its square exactly.
fn root<F: Float + FloatConvert<Quad>>(x: F, to: Round) -> F
where
    Quad: FloatConvert<F>,
{
    let x: Quad = x.convert(&mut false).value;
    let double: Double = <Quad as FloatConvert<Double>>::convert(x, &mut false).value;
    let nearest = f64::from_bits(double.to_bits() as u64).sqrt();
    let nearest: Quad = Double::from_bits(nearest.to_bits().into()).convert(&mut false).value;
    let moved = match x.partial_cmp(&(nearest * nearest).value) {
        Some(std::cmp::Ordering::Greater) => nearest.next_up().value,
        Some(std::cmp::Ordering::Less) => nearest.next_down().value,
        _ => nearest,
    };
    FloatConvert::<F>::convert_r(moved, to, &mut false).value
}

fn mode(rounding: Rounding) -> Round {
    match rounding {
        Rounding::Up => Round::TowardPositive,
        Rounding::Down => Round::TowardNegative,
        Rounding::TowardZero => Round::TowardZero,
    }
}
