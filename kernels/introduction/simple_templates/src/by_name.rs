//! Each instance under the name that it has in the PTX.

use simt::{Kernel, View, ViewMut};

use crate::totals;

/// [`totals`] of `i32`s.
pub fn totals_i32() -> Kernel<(View<i32>, ViewMut<i32>)> {
    totals()
}

/// [`totals`] of `f32`s.
pub fn totals_f32() -> Kernel<(View<f32>, ViewMut<f32>)> {
    totals()
}

/// [`totals`] of `f64`s.
pub fn totals_f64() -> Kernel<(View<f64>, ViewMut<f64>)> {
    totals()
}
