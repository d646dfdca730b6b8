//! A slow step of a calculation, in one thread.
#![no_std]

use simt::clock;
use simt::prelude::*;

/// Takes `duration` nanoseconds to append a decimal digit to a number, and stamps its start and end.
///
/// It reads first and writes last. So two of these on one number lose a digit if they overlap, and
/// swap their digits if they run out of order.
#[kernel]
pub fn append_digit(number: ViewMut<u32>, digit: u32, duration: u64, span: ViewMut<[u64; 2]>) {
    let start = clock::nanoseconds();
    let before = number.get(0);
    clock::spin(duration);
    number.set(0, before * 10 + digit);
    span.set(0, [start, clock::nanoseconds()]);
}
