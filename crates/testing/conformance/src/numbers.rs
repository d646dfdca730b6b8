//! Narrow floats, counting atomics and the clocks.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::numbers;
use simt::float::{Bf16x2, F16x2};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let grid = LaunchConfig::new(3, 64);
    // Fourteen bits of fraction, so there are ties, from below the smallest `F16` to above the largest.
    let value = |i: u32| {
        let bits = i.wrapping_mul(0x9e37_79b9);
        f32::from_bits(bits & 0x807f_fe00 | (100 + i % 45) << 23)
    };
    let input: Vec<f32> = (0..4000).map(value).chain([0.0, 65519.0, 65520.0]).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(numbers::roundings, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    suite.expect("rounding to F16, Bf16 and Tf32", &out, |i| {
        let x = f64::from(input[i]);
        [to_f16(x), to_bf16(x), round(x, 10, -126, f64::round)]
    })?;

    let pair = |i: u32| F16x2::from_f32([i, i + 77].map(|i| value(i).clamp(-200.0, 200.0)));
    let input: Vec<_> = (0..4000).map(|i| [pair(i), pair(i * 7 + 1), pair(i * 13 + 2)]).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(numbers::pairs, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    suite.expect("arithmetic on F16x2", &out, |i| {
        let [low, high] = [0, 1].map(|half| {
            let [a, b, c] = input[i].map(|pair| f64::from(pair.0[half]));
            [a + b, a - b, a * b, a * b + c].map(to_f16)
        });
        std::array::from_fn(|k| F16x2::from_f32([low[k], high[k]]))
    })?;

    brain_floats(suite, grid, value)?;

    // Both counters start above their limit, and come within it at the first of 192 steps.
    let mut cells = DeviceBuffer::from_slice(&[99u32, 99, 500, 1])?;
    suite.launch(numbers::counters, grid, (&mut cells,))?;
    suite.expect("counting and system-wide atomics", &cells, |i| {
        [191 % 17, 16 - 191 % 17, 500u32.wrapping_sub(3 * 192), 1 + 2 * 192][i]
    })?;

    let mut counts = poisoned::<u64>(2)?;
    suite.launch(numbers::clocks, LaunchConfig::new(1, 1), (100_000u64, &mut counts))?;
    let counts = counts.as_host_vec()?;
    let plausible = [(100_000..1 << 40).contains(&counts[0]), (1000..1 << 40).contains(&counts[1])];
    suite.report.check_eq("both clocks run during a spin", plausible, [true; 2]);

    let mut slept = poisoned::<u64>(1)?;
    suite.launch(numbers::sleep, LaunchConfig::new(1, 1), (u32::MAX, &mut slept))?;
    let is_cut_short = slept.as_host_vec()?[0] < u64::from(u32::MAX / 4);
    suite.report.check_eq("a sleep of seconds is cut short", [is_cut_short], [true]);
    Ok(())
}

/// The operands are close enough in size for an `f64` to hold every exact result.
fn brain_floats(suite: &mut Suite<'_>, grid: LaunchConfig, value: fn(u32) -> f32) -> Result<()> {
    let moderate = |i: u32| value(i).abs().clamp(0.001, 200.0).copysign(value(i));
    let input: Vec<_> = (0..4000).map(|i| [moderate(i), moderate(i * 7 + 1)]).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(numbers::singles, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    suite.expect("arithmetic on Bf16 and F16", &out, |i| {
        [to_bf16, to_f16].map(|narrow| {
            let [a, b] = input[i].map(|x| f64::from(narrow(x.into())));
            [a + b, a - b, a * b, -a / b].map(narrow)
        })
    })?;

    if !suite.has(numbers::brain_pairs)? {
        return Ok(());
    }
    let pair = |i: u32| Bf16x2::from_f32([i, i + 77].map(moderate));
    let input: Vec<_> = (0..4000).map(|i| [pair(i), pair(i * 7 + 1), pair(i * 13 + 2)]).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(numbers::brain_pairs, grid, (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    suite.expect("arithmetic on Bf16x2", &out, |i| {
        let [low, high] = [0, 1].map(|half| {
            let [a, b, c] = input[i].map(|pair| f64::from(pair.0[half]));
            [a + b, a - b, a * b, a * b + c].map(to_bf16)
        });
        std::array::from_fn(|k| Bf16x2::from_f32([low[k], high[k]]))
    })
}

/// Rounds to `fraction` bits after the leading one, in a format whose exponents end at `lowest`.
fn round(x: f64, fraction: i32, lowest: i32, to_whole: fn(f64) -> f64) -> f32 {
    let exponent = (x.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    let step = 2f64.powi(exponent.max(lowest) - fraction);
    (to_whole(x / step) * step) as f32
}

fn to_bf16(x: f64) -> f32 {
    round(x, 7, -126, f64::round_ties_even)
}

fn to_f16(x: f64) -> f32 {
    let rounded = round(x, 10, -14, f64::round_ties_even);
    if rounded.abs() > 65504.0 { rounded * f32::INFINITY } else { rounded }
}
