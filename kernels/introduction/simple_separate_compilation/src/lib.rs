//! A kernel that calls another crate's functions through a pointer.
#![no_std]

use simt::prelude::*;

/// The addresses of the library's functions on the device. The host's addresses for them would mean
/// nothing there, so it passes an index into this table.
static FUNCTIONS: [fn(u32, u32) -> u32; 3] =
    [library::gcd, library::lcm, library::hamming_distance];

/// Applies function number `choice` to each pair: 0 is `gcd`, 1 `lcm` and 2 `hamming_distance`.
#[kernel]
pub fn apply(choice: usize, pairs: View<[u32; 2]>, results: ViewMut<u32>) {
    // The choice is not known until the launch, so this is an indirect call, which cannot be inlined.
    let Some(function) = FUNCTIONS.get(choice) else { panic!("there is no such function") };

    let i = thread::index_1d();
    if i < pairs.len() {
        let [a, b] = pairs.get(i);
        results.set(i, function(a, b));
    }
}
