//! The functions of `simt::math` against CUDA C++'s, in loops that are limited by arithmetic.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use math_accuracy_kernels::loops::{self, ROUNDS};
use rayon::prelude::*;
use simt::{Kernel, View, ViewMut};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static BASELINE: Baseline = Baseline::new(include_str!("../../baselines/math.cu"), &[]);

type MathLoop = unsafe extern "C" fn(i32, u64, f32, f32, u64, usize, *mut c_void) -> i32;
type Parameters = (View<f32>, f32, f32, ViewMut<f32>);

const FACTOR: f32 = -0.25;
const EXPONENT: f32 = 0.75;

pub(crate) struct Case {
    name: &'static str,
    /// Its place in the baseline's `Function`.
    number: i32,
    kernel: fn() -> Kernel<Parameters>,
    exact: fn(f64) -> f64,
}

pub(crate) const EXP: Case =
    Case { name: "math_exp", number: 0, kernel: loops::exp, exact: f64::exp };
pub(crate) const LOG: Case =
    Case { name: "math_log", number: 1, kernel: loops::log, exact: f64::ln };
pub(crate) const SIN: Case =
    Case { name: "math_sin", number: 2, kernel: loops::sin, exact: f64::sin };
pub(crate) const POW: Case =
    Case { name: "math_pow", number: 3, kernel: loops::pow, exact: |x| x.powf(EXPONENT.into()) };

pub(crate) fn run(case: &Case, device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("math_accuracy"), device, "the same in CUDA C++")?;
    let size = contest.fit(1 << 22, |n| 12 * n)?;
    let n = size.actual;
    // From 1.2 to 1.6, where each of the four loops settles at a positive value.
    let offsets: Vec<f32> = random(n, 1).into_iter().map(|unit: f32| 1.2 + 0.4 * unit).collect();
    let input = DeviceBuffer::from_slice(&offsets)?;
    let mut ours = poisoned::<f32>(n)?;
    let theirs = poisoned::<f32>(n)?;

    let kernel = contest.gpu.kernel(case.kernel)?;
    let config = LaunchConfig::covering(n, 256);
    // SAFETY: that is its type in `math.cu`.
    let math_loop: MathLoop = unsafe { BASELINE.function("math_loop", &contest.gpu)? };
    let stream = &contest.stream;
    // SAFETY: the buffers live until the contest has waited for the stream.
    let run_ours =
        || unsafe { kernel.launch(config, stream, (&input, FACTOR, EXPONENT, &mut ours)) };
    let run_theirs = || {
        // SAFETY: both buffers have `n` elements, which is a whole number of blocks.
        succeeded(unsafe {
            math_loop(
                case.number,
                address(&input),
                FACTOR,
                EXPONENT,
                address(&theirs),
                n,
                handle(stream),
            )
        })
    };
    let row = contest.time(case.name, size, run_ours, run_theirs)?;

    let expected: Vec<f64> = offsets.par_iter().map(|&offset| exact_sum(case, offset)).collect();
    // One round that was left out would be a thousandth.
    let is_right = |i: usize, sum: f32| (f64::from(sum) / expected[i] - 1.0).abs() < 1e-4;
    verify("our", &ours, is_right)?;
    verify("the baseline's", &theirs, is_right)?;
    Ok(vec![row])
}

/// The loop in `f64`. Once it has settled, the remaining rounds all add the same.
fn exact_sum(case: &Case, offset: f32) -> f64 {
    let mut x = 0.0;
    let mut sum = 0.0;
    for round in 0..ROUNDS {
        let next = (case.exact)(f64::from(FACTOR) * x + f64::from(offset));
        if (next - x).abs() < 1e-8 {
            return sum + next * f64::from(ROUNDS - round);
        }
        x = next;
        sum += x;
    }
    sum
}
