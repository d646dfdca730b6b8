//! Small vectors: CUDA's `float2`, `float3` and `float4`, with operators.
//!
//! They are [`Element`]s, so they can be kernel parameters and live in buffers. Operators work on
//! each component, and `*` and `/` also take a plain number.
//!
//! ```
//! use simt::vector::Vec3;
//!
//! let (from, to) = (Vec3::new(1.0, 1.0, 1.0), Vec3::new(3.0, 4.0, 7.0f32));
//! assert_eq!((to - from).length(), 7.0);
//! assert_eq!((0.5 * (from + to)).y, 2.5);
//! ```

use core::ops;

use crate::Element;
pub use crate::element::Vec4;
use crate::math::{Float, fma};

/// What a vector is made of: an integer or a float of 32 or 64 bits.
pub trait Component:
    Element
    + sealed::Sealed
    + ops::Add<Output = Self>
    + ops::Sub<Output = Self>
    + ops::Mul<Output = Self>
    + ops::Div<Output = Self>
{
}

mod sealed {
    pub trait Sealed {}
}

/// Two numbers. With 32-bit ones it moves in one 8-byte instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub struct Vec2<T> {
    /// The first component.
    pub x: T,
    /// The second component.
    pub y: T,
}

/// Three numbers, with no padding. Each takes its own load, so a [`Vec4`] is faster in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec3<T> {
    /// The first component.
    pub x: T,
    /// The second component.
    pub y: T,
    /// The third component.
    pub z: T,
}

/// The components of a [`Vec4`] by name, which it dereferences to.
#[derive(Debug)]
#[repr(C)]
pub struct Xyzw<T> {
    /// The first component.
    pub x: T,
    /// The second component.
    pub y: T,
    /// The third component.
    pub z: T,
    /// The fourth component.
    pub w: T,
}

impl<T> ops::Deref for Vec4<T> {
    type Target = Xyzw<T>;

    #[inline(always)]
    fn deref(&self) -> &Xyzw<T> {
        // SAFETY: four fields of one type are laid out as an array of four is.
        unsafe { &*(&raw const self.0).cast() }
    }
}

impl<T> ops::DerefMut for Vec4<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Xyzw<T> {
        // SAFETY: the layouts agree, and the result takes over the exclusive borrow.
        unsafe { &mut *(&raw mut self.0).cast() }
    }
}

impl<T: Component> Vec2<T> {
    /// The vector with these components.
    #[inline(always)]
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// The same vector with a third component.
    #[inline(always)]
    pub const fn extend(self, z: T) -> Vec3<T> {
        Vec3::new(self.x, self.y, z)
    }
}

impl<T: Component> Vec3<T> {
    /// The vector with these components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// The same vector with a fourth component.
    #[inline(always)]
    pub const fn extend(self, w: T) -> Vec4<T> {
        Vec4::new(self.x, self.y, self.z, w)
    }

    /// The first two components.
    #[inline(always)]
    pub const fn truncate(self) -> Vec2<T> {
        Vec2::new(self.x, self.y)
    }

    /// The cross product.
    #[inline(always)]
    #[must_use]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl<T: Component> Vec4<T> {
    /// The vector with these components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T, w: T) -> Self {
        Self([x, y, z, w])
    }

    /// The first three components.
    #[inline(always)]
    pub fn truncate(self) -> Vec3<T> {
        Vec3::new(self.x, self.y, self.z)
    }
}

macro_rules! vector {
    ($name:ident, $len:literal, $first:ident $($rest:ident)*) => {
        crate::__element!([T: Component] $name<T>);

        impl<T: Component> $name<T> {
            /// The vector with this value in every component.
            #[inline(always)]
            pub fn splat(value: T) -> Self {
                [value; $len].into()
            }

            /// The components in order.
            #[inline(always)]
            pub fn to_array(self) -> [T; $len] {
                [self.$first, $(self.$rest),*]
            }

            /// Applies a function to each component, as in `v.map(math::floor)`.
            #[inline(always)]
            pub fn map<U: Component>(self, function: impl Fn(T) -> U) -> $name<U> {
                $name::new(function(self.$first), $(function(self.$rest)),*)
            }

            /// Applies a function to each pair of components, as in `a.zip_with(b, f32::max)`.
            #[inline(always)]
            pub fn zip_with<U: Component>(self, other: Self, function: impl Fn(T, T) -> U) -> $name<U> {
                $name::new(function(self.$first, other.$first), $(function(self.$rest, other.$rest)),*)
            }
        }

        impl<T: Float> $name<T> {
            /// The dot product, with fused multiply-adds.
            #[inline(always)]
            pub fn dot(self, other: Self) -> T {
                let sum = self.$first * other.$first;
                $(let sum = fma(self.$rest, other.$rest, sum);)*
                sum
            }

            /// The square of the length, which needs no root.
            #[inline(always)]
            pub fn length_squared(self) -> T {
                self.dot(self)
            }

            /// The Euclidean length.
            #[inline(always)]
            pub fn length(self) -> T {
                self.length_squared().sqrt()
            }

            /// The vector of length 1 in the same direction. For a zero vector it is NaN.
            #[inline(always)]
            #[must_use]
            pub fn normalize(self) -> Self {
                self * self.length_squared().rsqrt()
            }

            /// `self * factor + other`, with one instruction for each component.
            #[inline(always)]
            #[must_use]
            pub fn mul_add(self, factor: T, other: Self) -> Self {
                self.zip_with(other, |own, other| fma(own, factor, other))
            }
        }

        impl<T: Component> From<[T; $len]> for $name<T> {
            #[inline(always)]
            fn from([$first, $($rest),*]: [T; $len]) -> Self {
                Self::new($first, $($rest),*)
            }
        }

        impl<T: Component + ops::Neg<Output = T>> ops::Neg for $name<T> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                self.map(T::neg)
            }
        }

        operator!($name, Add add, AddAssign add_assign, Self, core::convert::identity);
        operator!($name, Sub sub, SubAssign sub_assign, Self, core::convert::identity);
        operator!($name, Mul mul, MulAssign mul_assign, Self, core::convert::identity);
        operator!($name, Div div, DivAssign div_assign, Self, core::convert::identity);
        operator!($name, Mul mul, MulAssign mul_assign, T, Self::splat);
        operator!($name, Div div, DivAssign div_assign, T, Self::splat);
    };
}

macro_rules! operator {
    ($name:ident, $trait:ident $method:ident, $assign:ident $assign_method:ident, $other:ty, $widen:path) => {
        impl<T: Component> ops::$trait<$other> for $name<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                self.zip_with($widen(other), T::$method)
            }
        }

        impl<T: Component> ops::$assign<$other> for $name<T> {
            #[inline(always)]
            fn $assign_method(&mut self, other: $other) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

vector!(Vec2, 2, x y);
vector!(Vec3, 3, x y z);
vector!(Vec4, 4, x y z w);

macro_rules! components {
    ($($number:ty)*) => {$(
        impl sealed::Sealed for $number {}
        impl Component for $number {}
        components!(@times $number, Vec2 Vec3 Vec4);
    )*};
    (@times $number:ty, $($name:ident)*) => {$(
        impl ops::Mul<$name<$number>> for $number {
            type Output = $name<$number>;

            #[inline(always)]
            fn mul(self, vector: $name<$number>) -> $name<$number> {
                vector * self
            }
        }
    )*};
}

components!(f32 f64 i32 u32 i64 u64);
