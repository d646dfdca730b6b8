//! A device library. It is a plain `no_std` crate, and knows nothing of kernels or GPUs.
#![no_std]

/// The greatest common divisor, by Euclid's algorithm.
pub fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}

/// The least common multiple, or `u32::MAX` if that is too large.
pub fn lcm(a: u32, b: u32) -> u32 {
    a.checked_div(gcd(a, b)).map_or(0, |part| part.saturating_mul(b))
}

/// The number of bits in which the two differ.
pub fn hamming_distance(a: u32, b: u32) -> u32 {
    (a ^ b).count_ones()
}
