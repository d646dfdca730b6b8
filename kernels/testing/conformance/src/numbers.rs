//! Narrow floats, counting atomics and the clocks.

use simt::clock;
use simt::float::{Bf16, Bf16x2, F16, F16x2, Tf32};
use simt::prelude::*;

/// Each value after a trip through each narrow type.
#[kernel]
pub fn roundings(input: View<f32>, out: ViewMut<[f32; 3]>) {
    for i in thread::grid_stride(input.len()) {
        let x = input.get(i);
        out.set(
            i,
            [F16::from_f32(x).to_f32(), Bf16::from_f32(x).to_f32(), Tf32::from_f32(x).to_f32()],
        );
    }
}

/// `a + b`, `a - b`, `a * b` and `a * b + c`.
#[kernel]
pub fn pairs(input: View<[F16x2; 3]>, out: ViewMut<[F16x2; 4]>) {
    for i in thread::grid_stride(input.len()) {
        let [a, b, c] = input.get(i);
        out.set(i, [a + b, a - b, a * b, a.fma(b, c)]);
    }
}

/// The same on pairs of `Bf16`.
#[kernel]
pub fn brain_pairs(input: View<[Bf16x2; 3]>, out: ViewMut<[Bf16x2; 4]>) {
    for i in thread::grid_stride(input.len()) {
        let [a, b, c] = input.get(i);
        out.set(i, [a + b, a - b, a * b, a.fma(b, c)]);
    }
}

/// `a + b`, `a - b`, `a * b` and `-a / b`, first in `Bf16` and then in `F16`.
#[kernel]
pub fn singles(input: View<[f32; 2]>, out: ViewMut<[[f32; 4]; 2]>) {
    for i in thread::grid_stride(input.len()) {
        let [a, b] = input.get(i).map(Bf16::from_f32);
        let brain = [a + b, a - b, a * b, -a / b].map(Bf16::to_f32);
        let [a, b] = input.get(i).map(F16::from_f32);
        out.set(i, [brain, [a + b, a - b, a * b, -a / b].map(F16::to_f32)]);
    }
}

/// Each thread counts `cells[0]` up and `cells[1]` down within 0 to 16, takes 3 from `cells[2]`, and
/// adds 2 to `cells[3]` for the whole system.
#[kernel]
pub fn counters(cells: ViewMut<u32>) {
    cells.atomic_increment(0, 16);
    cells.atomic_decrement(1, 16);
    cells.atomic_sub(2, 3);
    cells.system_wide().atomic_add(3, 2);
}

/// Spins for `nanoseconds`, and writes the nanoseconds and the cycles that passed.
#[kernel]
pub fn clocks(nanoseconds: u64, out: ViewMut<u64>) {
    let cycles = clock::cycles();
    let start = clock::nanoseconds();
    clock::spin(nanoseconds);
    out.set(0, clock::nanoseconds() - start);
    out.set(1, clock::cycles() - cycles);
}

/// Sleeps, and writes the nanoseconds that passed.
#[kernel]
pub fn sleep(nanoseconds: u32, out: ViewMut<u64>) {
    let start = clock::nanoseconds();
    clock::sleep(nanoseconds);
    out.set(0, clock::nanoseconds() - start);
}
