//! Arithmetic that rounds in a chosen direction.

#[cfg(target_os = "cuda")]
mod gpu;
#[cfg(not(target_os = "cuda"))]
mod host;

use super::Float;

/// The direction in which to round a result that no float equals. Rust's operators take the nearest.
///
/// A result rounded down and the same rounded up enclose the exact one, which interval arithmetic
/// rests on. A GPU has the direction in each instruction, so with a constant direction each of these
/// is one PTX instruction. The results are those of IEEE 754 on every device, subnormals included.
///
/// ```
/// use simt::math::Rounding::{Down, Up};
///
/// let third = Down.div(1.0f64, 3.0);
/// assert_eq!(Up.div(1.0, 3.0), third.next_up());
/// assert_eq!(Up.add(0.5f32, 0.25), 0.75);
/// assert_eq!(Down.mul(f32::MAX, 2.0), f32::MAX);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Toward positive infinity, as in CUDA's `__fadd_ru`.
    Up,
    /// Toward negative infinity, as in `__fadd_rd`. A sum that cancels exactly is then -0.
    Down,
    /// To the neighbour of smaller magnitude, as in `__fadd_rz`.
    TowardZero,
}

impl Rounding {
    /// `a + b`.
    #[inline(always)]
    pub fn add<T: Float>(self, a: T, b: T) -> T {
        T::directed_add(self, a, b)
    }

    /// `a - b`.
    #[inline(always)]
    pub fn sub<T: Float>(self, a: T, b: T) -> T {
        T::directed_add(self, a, -b)
    }

    /// `a * b`.
    #[inline(always)]
    pub fn mul<T: Float>(self, a: T, b: T) -> T {
        T::directed_mul(self, a, b)
    }

    /// `a / b`.
    #[inline(always)]
    pub fn div<T: Float>(self, a: T, b: T) -> T {
        T::directed_div(self, a, b)
    }

    /// `a * b + c`, with one rounding.
    #[inline(always)]
    pub fn fma<T: Float>(self, a: T, b: T, c: T) -> T {
        T::directed_fma(self, a, b, c)
    }

    /// The square root.
    #[inline(always)]
    pub fn sqrt<T: Float>(self, x: T) -> T {
        T::directed_sqrt(self, x)
    }

    /// `x as f32`.
    #[inline(always)]
    pub fn to_f32(self, x: f64) -> f32 {
        cfg_select! {
            target_os = "cuda" => { gpu::to_f32(self, x) }
            _ => { host::to_f32(self, x) }
        }
    }
}

/// What each device implements for `f32` and `f64`.
#[allow(unreachable_pub)]
pub trait Directed: Copy {
    fn directed_add(rounding: Rounding, a: Self, b: Self) -> Self;
    fn directed_mul(rounding: Rounding, a: Self, b: Self) -> Self;
    fn directed_div(rounding: Rounding, a: Self, b: Self) -> Self;
    fn directed_fma(rounding: Rounding, a: Self, b: Self, c: Self) -> Self;
    fn directed_sqrt(rounding: Rounding, x: Self) -> Self;
}
