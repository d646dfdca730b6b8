//! The two kinds of number that a transform works in.

use core::ops::{Add, Mul, Neg, Sub};

use simt::prelude::*;

use crate::SIDE;

/// In fixed point, a pixel or a coefficient has this many bits after the point.
pub const FRACTION_BITS: u32 = 3;
/// And a cosine has this many.
pub const COSINE_BITS: u32 = 14;

/// `f32`, or `i16` in fixed point, which moves half the bytes.
pub trait Number: Element + Default {
    /// What products and their sums are kept in.
    type Wide: Copy
        + Add<Output = Self::Wide>
        + Sub<Output = Self::Wide>
        + Mul<Output = Self::Wide>
        + Neg<Output = Self::Wide>;

    /// Half the cosine of `k π / 16`, for each `k`.
    const COSINES: [Self::Wide; SIDE];

    /// The same number, with room for products.
    fn widen(self) -> Self::Wide;

    /// The nearest number to a sum of products with cosines.
    fn narrow(sum: Self::Wide) -> Self;

    /// `a * b + c`.
    fn mul_add(a: Self::Wide, b: Self::Wide, c: Self::Wide) -> Self::Wide;

    /// The nearest multiple of `step`.
    fn quantise(self, step: Step) -> Self;
}

/// One entry of a quantisation table.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C, align(8))]
pub struct Step {
    size: f32,
    /// A division would take ten times as long as a product with this.
    reciprocal: f32,
}

impl Step {
    /// A step of this size, which is not 0.
    pub fn new(size: u8) -> Self {
        Self { size: size.into(), reciprocal: 1.0 / f32::from(size) }
    }
}

impl Number for f32 {
    type Wide = f32;

    const COSINES: [f32; SIDE] = [
        0.5,
        0.490_392_65,
        0.461_939_75,
        0.415_734_8,
        0.353_553_38,
        0.277_785_12,
        0.191_341_71,
        0.097_545_16,
    ];

    #[inline(always)]
    fn widen(self) -> f32 {
        self
    }

    #[inline(always)]
    fn narrow(sum: f32) -> f32 {
        sum
    }

    #[inline(always)]
    fn mul_add(a: f32, b: f32, c: f32) -> f32 {
        math::fma(a, b, c)
    }

    #[inline(always)]
    fn quantise(self, step: Step) -> f32 {
        math::round_ties_even(self * step.reciprocal) * step.size
    }
}

impl Number for i16 {
    type Wide = i32;

    const COSINES: [i32; SIDE] = [8192, 8035, 7568, 6811, 5793, 4551, 3135, 1598];

    #[inline(always)]
    fn widen(self) -> i32 {
        self.into()
    }

    #[inline(always)]
    fn narrow(sum: i32) -> i16 {
        ((sum + (1 << (COSINE_BITS - 1))) >> COSINE_BITS) as i16
    }

    #[inline(always)]
    fn mul_add(a: i32, b: i32, c: i32) -> i32 {
        a * b + c
    }

    /// A half is rounded away from zero.
    #[inline(always)]
    fn quantise(self, step: Step) -> i16 {
        let size = ((step.size as u32) << FRACTION_BITS).max(1);
        let magnitude = ((u32::from(self.unsigned_abs()) + size / 2) / size * size) as i32;
        (if self < 0 { -magnitude } else { magnitude }) as i16
    }
}
