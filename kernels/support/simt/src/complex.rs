//! Complex numbers.

use core::ops;

use crate::math::{Float, fma};

/// A complex number, laid out as cuFFT's and cuBLAS's are: the real part, then the imaginary one.
///
/// ```
/// use simt::Complex;
///
/// let z = Complex::new(3.0, 4.0f32);
/// assert_eq!(z * z.conj(), Complex::from(25.0));
/// assert_eq!(z.norm(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub struct Complex<T> {
    /// The real part.
    pub re: T,
    /// The imaginary part.
    pub im: T,
}

crate::__element!([T: Float] Complex<T>);

impl<T: Float> Complex<T> {
    /// `re + im * i`.
    #[inline(always)]
    pub const fn new(re: T, im: T) -> Self {
        Self { re, im }
    }

    /// The number at this distance from zero, and this angle in radians.
    #[inline(always)]
    pub fn from_polar(norm: T, angle: T) -> Self {
        let (sine, cosine) = angle.sin_cos();
        Self::new(cosine, sine) * norm
    }

    /// The conjugate.
    #[inline(always)]
    #[must_use]
    pub fn conj(self) -> Self {
        Self::new(self.re, -self.im)
    }

    /// The square of the distance from zero, which needs no root.
    #[inline(always)]
    pub fn norm_sqr(self) -> T {
        fma(self.re, self.re, self.im * self.im)
    }

    /// The distance from zero.
    #[inline(always)]
    pub fn norm(self) -> T {
        self.re.hypot(self.im)
    }

    /// The angle from the real axis, from `-pi` to `pi`.
    #[inline(always)]
    pub fn arg(self) -> T {
        self.im.atan2(self.re)
    }

    /// `e` to this power.
    #[inline(always)]
    #[must_use]
    pub fn exp(self) -> Self {
        Self::from_polar(self.re.exp(), self.im)
    }

    /// The principal logarithm.
    #[inline(always)]
    #[must_use]
    pub fn ln(self) -> Self {
        Self::new(self.norm().ln(), self.arg())
    }
}

impl<T: Float> From<T> for Complex<T> {
    #[inline(always)]
    fn from(re: T) -> Self {
        Self::new(re, T::from(0.0))
    }
}

impl<T: Float> ops::Neg for Complex<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.re, -self.im)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident: $other:ty| $body:expr;)*) => {$(
        impl<T: Float> ops::$trait<$other> for Complex<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $body
            }
        }

        impl<T: Float> ops::$assign<$other> for Complex<T> {
            #[inline(always)]
            fn $assign_method(&mut self, other: $other) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign, |a, b: Self| Self::new(a.re + b.re, a.im + b.im);
    Sub sub, SubAssign sub_assign, |a, b: Self| Self::new(a.re - b.re, a.im - b.im);
    Mul mul, MulAssign mul_assign, |a, b: Self| product(a, b);
    Div div, DivAssign div_assign, |a, b: Self| quotient(a, b);
    Mul mul, MulAssign mul_assign, |a, b: T| Self::new(a.re * b, a.im * b);
    Div div, DivAssign div_assign, |a, b: T| Self::new(a.re / b, a.im / b);
}

#[inline(always)]
fn product<T: Float>(a: Complex<T>, b: Complex<T>) -> Complex<T> {
    Complex::new(fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re))
}

/// Scaling the divisor first keeps its square from overflowing or underflowing.
#[inline(always)]
fn quotient<T: Float>(dividend: Complex<T>, divisor: Complex<T>) -> Complex<T> {
    let size = divisor.re.abs().max(divisor.im.abs());
    let direction = divisor / size;
    dividend * direction.conj() / (direction.norm_sqr() * size)
}
