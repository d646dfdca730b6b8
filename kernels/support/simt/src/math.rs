//! Floating-point functions that `core` lacks. Both devices round them alike.

use sealed::Sealed;

/// `f32` or `f64`.
pub trait Float: Sealed {}

/// `a * b + c`, in one instruction and with one rounding.
///
/// nvcc fuses these by itself. Rust never does, so a kernel limited by arithmetic has to ask.
///
/// ```
/// // The product is 1 - 2^-46, which a separate multiplication would round to 1.
/// let (a, b) = (1.0 + f32::EPSILON, 1.0 - f32::EPSILON);
/// assert_eq!(simt::math::fma(a, b, -1.0), -f32::EPSILON * f32::EPSILON);
/// ```
#[inline(always)]
pub fn fma<T: Float>(a: T, b: T, c: T) -> T {
    T::fma(a, b, c)
}

/// The square root, correctly rounded.
#[inline(always)]
pub fn sqrt<T: Float>(x: T) -> T {
    T::root(x)
}

mod sealed {
    pub trait Sealed: Copy {
        fn fma(a: Self, b: Self, c: Self) -> Self;
        fn root(x: Self) -> Self;
    }
}

macro_rules! float {
    ($type:ty, $fma:ident, $sqrt:ident) => {
        impl Float for $type {}

        impl Sealed for $type {
            #[inline(always)]
            fn fma(a: Self, b: Self, c: Self) -> Self {
                cfg_select! {
                    target_os = "cuda" => { core::intrinsics::$fma(a, b, c) }
                    _ => { a.mul_add(b, c) }
                }
            }

            #[inline(always)]
            fn root(x: Self) -> Self {
                cfg_select! {
                    target_os = "cuda" => { core::intrinsics::$sqrt(x) }
                    _ => { x.sqrt() }
                }
            }
        }
    };
}

float!(f32, fmaf32, sqrtf32);
float!(f64, fmaf64, sqrtf64);
