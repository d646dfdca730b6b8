//! One generic function, and a kernel for each type that the host wants it for.
#![no_std]

use core::ops::Add;

use simt::prelude::*;

/// Gives each element the total of its block's elements up to it. It needs a `T` of dynamic shared
/// memory for each thread.
#[inline(always)]
fn running_totals<T: Element + Add<Output = T>>(input: View<T>, output: ViewMut<T>) {
    // The launch sets aside plain bytes, and this views them as `T`s, whatever `T` is.
    let totals = shared::dynamic::<T>();
    let (i, t) = (thread::index_1d(), thread::thread_idx_x());
    // A thread past the end stays for the barriers, with a stand-in value that no result depends on.
    let mut total = input.get(i.min(input.len() - 1));

    // `total` covers the last `reach` elements. Adding the total from that far back doubles it.
    let mut reach = 1;
    while reach < thread::block_dim_x() {
        totals.set(t, total);
        thread::sync_threads();
        if t >= reach {
            total = totals.get(t - reach) + total;
        }
        // The next round must not overwrite a total that another thread has yet to read.
        thread::sync_threads();
        reach *= 2;
    }
    if i < output.len() {
        output.set(i, total);
    }
}

// A kernel cannot be generic itself: the GPU's code is compiled before the host's, and cannot know
// which types the host will ask for. These are what C++ calls explicit instantiations.

/// Running totals of `i32`s.
#[kernel]
pub fn totals_i32(input: View<i32>, output: ViewMut<i32>) {
    running_totals(input, output);
}

/// Running totals of `f32`s.
#[kernel]
pub fn totals_f32(input: View<f32>, output: ViewMut<f32>) {
    running_totals(input, output);
}

/// Running totals of `f64`s.
#[kernel]
pub fn totals_f64(input: View<f64>, output: ViewMut<f64>) {
    running_totals(input, output);
}
