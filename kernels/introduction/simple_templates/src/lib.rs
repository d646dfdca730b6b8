//! One generic kernel, compiled for each type that the host wants it for.
#![no_std]

mod by_name;

use core::ops::Add;

pub use by_name::*;
use simt::prelude::*;

/// Gives each element the total of its block's elements up to it. It needs a `T` of dynamic shared
/// memory for each thread.
///
/// The GPU's code is compiled before the host's, and cannot know which types the host will ask for.
/// So `instances` lists them, as explicit instantiations do in C++.
#[kernel(instances(i32, f32, f64))]
pub fn totals<T: Element + Add<Output = T>>(input: View<T>, output: ViewMut<T>) {
    // The launch sets aside plain bytes, and this views them as `T`s, whatever `T` is.
    let totals = shared::dynamic::<T>();
    let i = thread::index_1d();
    let t = thread::thread_idx_x();
    // A thread past the end must still reach the barriers. It takes a value that no result depends on.
    let mut total = input.get(i.min(input.len() - 1));

    // This is a Hillis-Steele scan. `total` is the sum of the last `reach` elements, so adding the
    // total from that far back makes it the sum of twice as many.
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
