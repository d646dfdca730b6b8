//! What reductions and scans combine their elements with.

use core::fmt;
use core::marker::PhantomData;

use simt::Element;

/// An associative operation with an identity: a monoid.
///
/// ```
/// use simt_algorithms::Operator;
///
/// /// The function `x * scale + shift`.
/// #[derive(Clone, Copy, simt::Element)]
/// #[repr(C)]
/// struct Line {
///     scale: f32,
///     shift: f32,
/// }
///
/// /// One function after the other. A scan with it solves a linear recurrence.
/// struct Compose;
///
/// impl Operator for Compose {
///     type Value = Line;
///     const IDENTITY: Line = Line { scale: 1.0, shift: 0.0 };
///
///     fn combine(first: Line, then: Line) -> Line {
///         Line { scale: first.scale * then.scale, shift: first.shift * then.scale + then.shift }
///     }
/// }
/// ```
pub trait Operator: 'static {
    /// What it takes and gives.
    type Value: Element;

    /// The value that changes nothing that it is combined with.
    const IDENTITY: Self::Value;

    /// Whether the operands may change places, which makes a reduction faster.
    const COMMUTES: bool = false;

    /// Combines two values. Unless it commutes, `earlier` comes from before `later` in the input.
    fn combine(earlier: Self::Value, later: Self::Value) -> Self::Value;
}

/// An [`Operator`] with a function that each element goes through first, as in a transform-reduce.
///
/// Every operator is one too, whose function changes nothing.
///
/// ```
/// use simt_algorithms::{Mapped, Sum};
///
/// /// Adds up bytes without overflow.
/// struct WideSum;
///
/// impl Mapped for WideSum {
///     type Input = u8;
///     type Operator = Sum<u64>;
///
///     fn map(byte: u8, _position: usize) -> u64 {
///         byte.into()
///     }
/// }
/// ```
pub trait Mapped: 'static {
    /// The elements in memory.
    type Input: Element;

    /// What combines their values.
    type Operator: Operator;

    /// The value of the element at `position` of the input.
    fn map(element: Self::Input, position: usize) -> ValueOf<Self>;
}

/// The type of the results of `M`.
pub type ValueOf<M> = <<M as Mapped>::Operator as Operator>::Value;

impl<O: Operator> Mapped for O {
    type Input = O::Value;
    type Operator = O;

    #[inline(always)]
    fn map(element: O::Value, _position: usize) -> O::Value {
        element
    }
}

/// An integer of up to 64 bits, an `f32` or an `f64`.
pub trait Number: Element + PartialOrd + sealed::Arithmetic {}

mod sealed {
    #[allow(unreachable_pub, reason = "it seals `Number`")]
    pub trait Arithmetic {
        const ZERO: Self;
        const LOWEST: Self;
        const HIGHEST: Self;

        fn plus(self, other: Self) -> Self;
        fn lesser(self, other: Self) -> Self;
        fn greater(self, other: Self) -> Self;
    }
}

macro_rules! numbers {
    ($($type:ty)*: $lowest:ident, $highest:ident, $plus:expr) => {$(
        impl Number for $type {}

        impl sealed::Arithmetic for $type {
            const ZERO: Self = 0 as $type;
            const LOWEST: Self = Self::$lowest;
            const HIGHEST: Self = Self::$highest;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                self.max(other)
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize: MIN, MAX, Self::wrapping_add);
numbers!(f32 f64: NEG_INFINITY, INFINITY, core::ops::Add::add);

macro_rules! operator {
    ($(#[$doc:meta])* $name:ident: $identity:ident, $combine:ident) => {
        $(#[$doc])*
        pub struct $name<T>(PhantomData<T>);

        impl<T: Number> Operator for $name<T> {
            type Value = T;
            const IDENTITY: T = T::$identity;
            const COMMUTES: bool = true;

            #[inline(always)]
            fn combine(earlier: T, later: T) -> T {
                earlier.$combine(later)
            }
        }
    };
}

operator! {
    /// Addition. Integers wrap.
    Sum: ZERO, plus
}
operator! {
    /// The smallest number. NaNs are passed over. Of nothing, it is `T::MAX` or infinity.
    Min: HIGHEST, lesser
}
operator! {
    /// The largest number. NaNs are passed over. Of nothing, it is `T::MIN` or minus infinity.
    Max: LOWEST, greater
}

/// A number with its position in the input, or nothing: the result of [`ArgMin`] and [`ArgMax`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Located<T> {
    position: usize,
    /// The number is in the first bytes. A field of type `T` could leave a gap, which no element has.
    bytes: u64,
    number: PhantomData<T>,
}

simt::__element!([T: Number] Located<T>);

impl<T: Number> Located<T> {
    const NOWHERE: Self = Self { position: usize::MAX, bytes: 0, number: PhantomData };

    /// The position and the number, unless there was no element but NaNs.
    #[inline(always)]
    pub fn get(self) -> Option<(usize, T)> {
        // SAFETY: a number has at most eight bytes, and is valid whatever they are.
        let number = unsafe { core::mem::transmute_copy::<u64, T>(&self.bytes) };
        (self.position != Self::NOWHERE.position).then_some((self.position, number))
    }

    #[inline(always)]
    fn new(number: T, position: usize) -> Self {
        let mut bytes = 0u64;
        // SAFETY: a number is no larger than a `u64`, and needs no more alignment.
        unsafe { (&raw mut bytes).cast::<T>().write(number) };
        let is_nan = number.partial_cmp(&number).is_none();
        if is_nan { Self::NOWHERE } else { Self { position, bytes, number: PhantomData } }
    }
}

impl<T: Number> Default for Located<T> {
    fn default() -> Self {
        Self::NOWHERE
    }
}

impl<T: Number + fmt::Debug> fmt::Debug for Located<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Keeps the larger or the smaller of two located numbers, and of equal ones the first.
#[allow(unreachable_pub, reason = "it is the operator of `ArgMin` and `ArgMax`")]
pub struct Extreme<T, const LARGEST: bool>(PhantomData<T>);

impl<T: Number, const LARGEST: bool> Operator for Extreme<T, LARGEST> {
    type Value = Located<T>;
    const IDENTITY: Located<T> = Located::NOWHERE;
    const COMMUTES: bool = true;

    #[inline(always)]
    fn combine(a: Located<T>, b: Located<T>) -> Located<T> {
        let b_wins = match (a.get(), b.get()) {
            (Some((_, x)), Some((_, y))) if x != y => (y > x) == LARGEST,
            // `NOWHERE` has the last position of all.
            _ => b.position < a.position,
        };
        if b_wins { b } else { a }
    }
}

macro_rules! extreme {
    ($(#[$doc:meta])* $name:ident: $largest:literal) => {
        $(#[$doc])*
        pub struct $name<T>(PhantomData<T>);

        impl<T: Number> Mapped for $name<T> {
            type Input = T;
            type Operator = Extreme<T, $largest>;

            #[inline(always)]
            fn map(number: T, position: usize) -> Located<T> {
                Located::new(number, position)
            }
        }
    };
}

extreme! {
    /// The smallest number and its first position, as a [`Located`]. NaNs are passed over.
    ArgMin: false
}
extreme! {
    /// The largest number and its first position, as a [`Located`]. NaNs are passed over.
    ArgMax: true
}
