//! The fragment that products are added to.

use super::{Input, Left, Matrix, Right, SIDE, lanes, seat};
use crate::failure::fail;
use crate::space::{Space, Writable};
use crate::{Element, Vec4, View, unroll};

/// What tensor cores add up in: `f32`, `i32` or `f64`.
pub trait Sum:
    Element
    + Default
    + PartialEq
    + core::ops::Add<Output = Self>
    + core::ops::Mul<Output = Self>
    + sealed::Sealed
{
}

mod sealed {
    pub trait Sealed {
        /// Two of them, which move in one instruction.
        type Pair: crate::Element;

        /// Keeps the compiler from using the sum before this point, where `wgmma` has finished it.
        fn settle(&mut self);
    }
}

macro_rules! sums {
    ($($sum:ty => $pair:ty, $class:ident);*) => {$(
        impl Sum for $sum {}
        impl sealed::Sealed for $sum {
            type Pair = $pair;

            #[inline(always)]
            fn settle(&mut self) {
                #[cfg(target_os = "cuda")]
                // SAFETY: it is only a comment.
                unsafe { core::arch::asm!("// {}", inout($class) *self, options(nostack)) };
            }
        }
    )*};
}
sums!(f32 => u64, reg32; i32 => u64, reg32; f64 => Vec4<u32>, reg64);

/// 16 × 16 sums. Each lane holds two neighbours in each quarter.
#[derive(Clone, Copy)]
pub struct Sums<A>(pub(crate) [A; 8]);

impl<A: Sum> Sums<A> {
    /// All zeros.
    #[inline(always)]
    pub fn zero() -> Self {
        Self([A::default(); 8])
    }

    /// Loads the square whose first element is at `row` and `column`, which is even, of a matrix of rows.
    #[inline(always)]
    #[track_caller]
    pub fn load<S: Space>(matrix: Matrix<A, S>, row: usize, column: usize) -> Self {
        let mut sums = Self::zero();
        for quarter in 0..4 {
            let pair = Self::pair(matrix, row, column, quarter).get(0);
            // SAFETY: a pair has the bytes of two sums, and any bytes are valid ones.
            [sums.0[2 * quarter], sums.0[2 * quarter + 1]] =
                unsafe { core::mem::transmute_copy::<A::Pair, [A; 2]>(&pair) };
        }
        sums
    }

    /// Stores them there.
    #[inline(always)]
    #[track_caller]
    pub fn store<S: Writable>(self, matrix: Matrix<A, S>, row: usize, column: usize) {
        for quarter in 0..4 {
            let pair = [self.0[2 * quarter], self.0[2 * quarter + 1]];
            // SAFETY: two sums have the bytes of a pair, and any bytes are a valid one.
            Self::pair(matrix, row, column, quarter)
                .set(0, unsafe { core::mem::transmute_copy(&pair) });
        }
    }

    /// Adds `left` times `right`: one step of the tensor cores.
    #[inline(always)]
    #[track_caller]
    pub fn add_product<T: Input<Sum = A>>(&mut self, left: &Left<T>, right: &Right<T>) {
        lanes::multiply::<T>(&mut self.0, &left.0, &right.0);
    }

    /// Combines each sum with the one in the same place of `other`.
    #[inline(always)]
    #[must_use]
    pub fn zip_with(mut self, other: Self, combine: impl Fn(A, A) -> A) -> Self {
        unroll!(for i in 0..8 {
            self.0[i] = combine(self.0[i], other.0[i]);
        });
        self
    }

    /// The lane's two elements of a quarter. The quarters go down before they go across.
    #[inline(always)]
    #[track_caller]
    fn pair<S: Space>(
        matrix: Matrix<A, S>,
        row: usize,
        column: usize,
        quarter: usize,
    ) -> View<A::Pair, S> {
        if !column.is_multiple_of(2) {
            fail!(
                c"sums start at an odd column",
                "sums start at an even column, and not at {column}"
            );
        }
        matrix.check_part(row, column, SIDE);
        let (line, place) = seat();
        // SAFETY: the pair is inside that square, at an even column.
        unsafe { matrix.run(row + line + quarter % 2 * 8, column + 2 * place + quarter / 2 * 8, 1) }
    }
}
