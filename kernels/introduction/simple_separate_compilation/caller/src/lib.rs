//! A kernel that is compiled with no sight of the library. Its PTX has an unresolved symbol, which a
//! device link must resolve before it can run.
#![no_std]

use simt::prelude::*;

// SAFETY: the crate `exports` defines it with this signature, for any two numbers.
unsafe extern "C" {
    safe fn library_lcm(a: u32, b: u32) -> u32;
}

/// Gives the least common multiple of each pair.
#[kernel]
pub fn call_library(pairs: View<[u32; 2]>, results: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < pairs.len() {
        let [a, b] = pairs.get(i);
        results.set(i, library_lcm(a, b));
    }
}
