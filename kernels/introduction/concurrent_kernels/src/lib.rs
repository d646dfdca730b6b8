//! Kernels of one thread, which leave the GPU nearly empty and note when they ran.
#![no_std]

use simt::clock;
use simt::prelude::*;

/// When a kernel ran, in nanoseconds on the device's wall clock.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub struct Span {
    /// Before it read anything.
    pub start: u64,
    /// After it had worked out its result.
    pub end: u64,
}

/// Takes `duration` nanoseconds to square a number. It writes the result at the very end, so a
/// kernel that does not wait for this one misses it.
#[kernel]
pub fn slow_square(number: u64, duration: u64, square: ViewMut<u64>, span: ViewMut<Span>) {
    let start = clock::nanoseconds();
    clock::spin(duration);
    square.set(0, number * number);
    span.set(0, Span { start, end: clock::nanoseconds() });
}

/// Adds up the squares.
#[kernel]
pub fn sum(squares: View<u64>, total: ViewMut<u64>, span: ViewMut<Span>) {
    let start = clock::nanoseconds();
    total.set(0, (0..squares.len()).map(|i| squares.get(i)).fold(0, u64::wrapping_add));
    span.set(0, Span { start, end: clock::nanoseconds() });
}
