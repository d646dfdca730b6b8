//! The forms that a picture is kept in between passes: grey floats, or a byte for each channel.

use core::ops::{Add, Mul, Sub};

use filter_pixels::colour::{self, Levels, Pixel};
use simt::Element;
use simt::simd::U8x4;
use simt::texture::{Texel, Texture};

/// A pixel in colour, as an array has it.
pub type Rgba = [u8; 4];

/// A pixel that can be added up. Levels run from 0 to 255.
pub trait Stored: Element {
    /// What a window's sum is kept in.
    type Sum: Copy
        + Default
        + Add<Output = Self::Sum>
        + Sub<Output = Self::Sum>
        + Mul<f32, Output = Self::Sum>;

    /// The sum of itself alone.
    fn widen(self) -> Self::Sum;

    /// The nearest one to a mean.
    fn narrow(mean: Self::Sum) -> Self;

    /// How it is shown.
    fn pixel(self) -> Pixel;
}

/// One that a texture can hold.
pub trait Fetched: Stored + Texel {
    /// The pixel at a place, widened.
    fn fetch(picture: Texture<Self>, place: [i32; 2]) -> Self::Sum;
}

/// Each addition and subtraction rounds, so a running sum of these drifts a little.
impl Stored for f32 {
    type Sum = f32;

    #[inline(always)]
    fn widen(self) -> f32 {
        self
    }

    #[inline(always)]
    fn narrow(mean: f32) -> Self {
        mean
    }

    #[inline(always)]
    fn pixel(self) -> Pixel {
        colour::pack(Levels::splat(self))
    }
}

impl Fetched for f32 {
    #[inline(always)]
    fn fetch(picture: Texture<Self>, place: [i32; 2]) -> f32 {
        filter_pixels::sample_centre(picture, place)
    }
}

/// These sums are whole numbers below 2^24, which an `f32` adds exactly.
impl Stored for Pixel {
    type Sum = Levels;

    #[inline(always)]
    fn widen(self) -> Levels {
        colour::unpack(self)
    }

    #[inline(always)]
    fn narrow(mean: Levels) -> Self {
        colour::pack(mean)
    }

    #[inline(always)]
    fn pixel(self) -> Pixel {
        self
    }
}

impl Stored for Rgba {
    type Sum = Levels;

    #[inline(always)]
    fn widen(self) -> Levels {
        colour::unpack(U8x4(self))
    }

    #[inline(always)]
    fn narrow(mean: Levels) -> Self {
        colour::pack(mean).0
    }

    #[inline(always)]
    fn pixel(self) -> Pixel {
        U8x4(self)
    }
}

impl Fetched for Rgba {
    /// The texture has divided each byte by 255. Rounding makes whole numbers of them again.
    #[inline(always)]
    fn fetch(picture: Texture<Self>, place: [i32; 2]) -> Levels {
        colour::fetch(picture, place).map(simt::math::round_ties_even)
    }
}
