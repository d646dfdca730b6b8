//! Arithmetic with directed rounding.

use simt::math::Rounding;
use simt::prelude::*;

/// The order of the results for each input.
pub const DIRECTIONS: [Rounding; 3] = [Rounding::Up, Rounding::Down, Rounding::TowardZero];

/// `a + b`, `a - b`, `a * b`, `a / b`, `a * b + c` and the root of `a`, in each direction.
#[kernel(instances(f32, f64))]
pub fn directed<T: math::Float>(input: View<[T; 3]>, out: ViewMut<[[T; 6]; 3]>) {
    for i in thread::grid_stride(input.len()) {
        let [a, b, c] = input.get(i);
        let results = |to: Rounding| {
            [to.add(a, b), to.sub(a, b), to.mul(a, b), to.div(a, b), to.fma(a, b, c), to.sqrt(a)]
        };
        out.set(i, DIRECTIONS.map(results));
    }
}

/// Each value as an `f32`, in each direction.
#[kernel]
pub fn narrowed(input: View<f64>, out: ViewMut<[f32; 3]>) {
    for i in thread::grid_stride(input.len()) {
        out.set(i, DIRECTIONS.map(|rounding| rounding.to_f32(input.get(i))));
    }
}
