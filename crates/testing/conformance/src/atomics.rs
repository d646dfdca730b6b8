//! Atomics and fences.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor};

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::atomics::{self, CELLS};
use simt::float::F16x2;
use simt::{Element, Kernel, View, ViewMut};

use crate::Suite;

type Atomics<T> = fn() -> Kernel<(View<T>, ViewMut<T>, ViewMut<T>)>;

const THREADS: u32 = 100;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    // Values on both sides of the sign bit, which share some bits and lack others.
    let bits = |i: u32| (u64::from(i) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) & !0x1010 | 0x0101;
    integers(suite, "u32", atomics::atomics_u32, |i| bits(i) as u32, u32::wrapping_add)?;
    integers(suite, "i32", atomics::atomics_i32, |i| bits(i) as i32, i32::wrapping_add)?;
    integers(suite, "u64", atomics::atomics_u64, bits, u64::wrapping_add)?;
    integers(suite, "i64", atomics::atomics_i64, |i| bits(i) as i64, i64::wrapping_add)?;
    // Quarters add up exactly in any order.
    numbers(
        suite,
        "f32",
        atomics::atomics_f32,
        |i| i as f32 / 4.0 - 3.0,
        |a, b| a + b,
        [f32::min, f32::max, |a, _| a, |a, _| a, |a, _| a],
    )?;
    numbers(
        suite,
        "f64",
        atomics::atomics_f64,
        |i| f64::from(i) / 4.0 - 3e12,
        |a, b| a + b,
        [f64::min, f64::max, |a, _| a, |a, _| a, |a, _| a],
    )?;
    float_extremes(suite)?;

    let mut totals = DeviceBuffer::<F16x2>::zeroed(2)?;
    suite.launch(atomics::half_sums, LaunchConfig::new(1, THREADS), (&mut totals,))?;
    suite.expect("F16x2 atomics", &totals, |_| F16x2::from_f32([100.0, -25.0]))?;

    let mut marks = DeviceBuffer::<u32>::zeroed(6400)?;
    suite.launch(atomics::core_tickets, LaunchConfig::new(50, 128), (&mut marks,))?;
    suite.expect("an atomic of core's in a static", &marks, |_| 1)?;

    let mut counter = DeviceBuffer::<u32>::zeroed(1)?;
    let mut holders = poisoned::<u32>(6400)?;
    suite.launch(atomics::tickets, LaunchConfig::new(50, 128), (&mut counter, &mut holders))?;
    let mut holders = holders.as_host_vec()?;
    holders.sort();
    suite.report.check_each("an atomic counter across blocks", &holders, |i| i as u32);

    let mut ready = DeviceBuffer::<u32>::zeroed(64)?;
    let mut totals = poisoned(64)?;
    suite.launch(atomics::relay, LaunchConfig::new(64, 1), (&mut ready, &mut totals))?;
    suite.expect("a fenced hand-over between blocks", &totals, |block| (0..=block as u32).sum())?;

    for (name, all_fence) in [("one fence", 0u32), ("a fence in each lane", 1)] {
        let mut flag = DeviceBuffer::<u32>::zeroed(1)?;
        let mut data = poisoned(32)?;
        let mut out = poisoned(32)?;
        let arguments = (all_fence, &mut flag, &mut data, &mut out);
        suite.launch(atomics::warp_hand_over, LaunchConfig::new(2, 32), arguments)?;
        let name = format!("a hand-over through sync_warp, with {name}");
        suite.expect(&name, &out, |lane| 73 - lane as u32)?;
    }

    let mut cells = DeviceBuffer::<u32>::zeroed(3)?;
    suite.launch(atomics::last_block, LaunchConfig::new(5, 64), (&mut cells,))?;
    let sum = (0..320).sum();
    suite.expect("plain accesses after the last ticket", &cells, |i| [0, sum, sum][i])?;

    let mut out = poisoned(32)?;
    suite.launch(atomics::hand_over, LaunchConfig::new(1, 64), (&mut out,))?;
    suite.expect("a fenced hand-over between warps", &out, |t| 42 + t as u32)
}

/// Every pairing of an element and a value, with both zeros, both infinities and a NaN.
fn float_extremes(suite: &mut Suite<'_>) -> Result<()> {
    let numbers = [f32::NEG_INFINITY, -2.5, -1e-40, -0.0, 0.0, 1e-40, 2.5, f32::INFINITY];
    let offered = numbers.into_iter().chain([f32::NAN, -f32::NAN]);
    let (starts, values): (Vec<[f32; 2]>, Vec<f32>) =
        offered.flat_map(|value| numbers.map(|start| ([start; 2], value))).unzip();
    let mut cells = DeviceBuffer::from_slice(&starts)?;
    let mut old = poisoned(starts.len())?;
    let arguments = (&DeviceBuffer::from_slice(&values)?, &mut cells, &mut old);
    suite.launch(atomics::float_extremes, LaunchConfig::new(1, starts.len() as u32), arguments)?;

    let bits: Vec<_> = cells.as_host_vec()?.iter().map(|pair| pair.map(f32::to_bits)).collect();
    suite.report.check_each("float min and max at the edges", &bits, |i| {
        let mut pair = [starts[i][0], if values[i].is_nan() { starts[i][0] } else { values[i] }];
        pair.sort_by(f32::total_cmp);
        pair.map(f32::to_bits)
    });
    suite.expect("their old values", &old, |i| starts[i])
}

fn integers<T>(
    suite: &mut Suite<'_>,
    name: &str,
    kernel: Atomics<T>,
    value: impl Fn(u32) -> T,
    add: fn(T, T) -> T,
) -> Result<()>
where
    T: Element
        + Default
        + Debug
        + Ord
        + BitAnd<Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>,
{
    numbers(suite, name, kernel, value, add, [T::min, T::max, T::bitand, T::bitor, T::bitxor])
}

/// `others` are what becomes of the last five cells.
fn numbers<T: Element + Default + Debug + PartialEq>(
    suite: &mut Suite<'_>,
    name: &str,
    kernel: Atomics<T>,
    value: impl Fn(u32) -> T,
    add: fn(T, T) -> T,
    others: [fn(T, T) -> T; 5],
) -> Result<()> {
    let first = value(THREADS);
    let values = (0..THREADS).map(&value).collect::<Vec<_>>();
    let mut global = DeviceBuffer::from_slice(&[first; CELLS])?;
    let mut shared = DeviceBuffer::from_slice(&[first; CELLS])?;
    suite.launch(
        kernel,
        LaunchConfig::new(1, THREADS),
        (&DeviceBuffer::from_slice(&values)?, &mut global, &mut shared),
    )?;

    let fold = |operation: fn(T, T) -> T| values.iter().copied().fold(first, operation);
    let expected: Vec<T> =
        [fold(add), fold(add), add(fold(add), first)].into_iter().chain(others.map(fold)).collect();
    for (space, cells) in [("global", global), ("shared", shared)] {
        // Any value may be the last exchanged in, but with all those exchanged out it makes the total.
        let mut cells = cells.as_host_vec()?;
        let exchanged_out = cells.remove(3);
        cells[2] = add(cells[2], exchanged_out);
        suite
            .report
            .check_each(format!("{name} atomics in {space} memory"), &cells, |i| expected[i]);
    }
    Ok(())
}
