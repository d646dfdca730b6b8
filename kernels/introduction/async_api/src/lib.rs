//! Something for the GPU to do while the host is busy.
#![no_std]

use simt::prelude::*;

/// Takes the square root of each number, rounded down, by trying its bits from the highest.
#[kernel]
pub fn square_roots(numbers: View<u32>, roots: ViewMut<u32>) {
    let i = thread::index_1d();
    if i < roots.len() {
        let number = numbers.get(i);
        let mut root = 0u32;
        for bit in (0..16).rev() {
            let guess = root | 1 << bit;
            if guess * guess <= number {
                root = guess;
            }
        }
        roots.set(i, root);
    }
}
