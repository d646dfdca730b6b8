//! A kernel that is limited by memory, and so shows what compression gains.
#![no_std]

use simt::Vec4;
use simt::prelude::*;

/// SAXPY: `z = a * x + y`. It is the same for either kind of memory, since the hardware compresses.
#[kernel]
pub fn saxpy(a: f32, x: View<Vec4<f32>>, y: View<Vec4<f32>>, z: ViewMut<Vec4<f32>>) {
    let i = thread::index_1d();
    if i < z.len() {
        z.set(i, a * x.get(i) + y.get(i));
    }
}
