//! Fragments on the CPU device.
//!
//! A lane has the same sums as on a GPU. In place of a share of each factor it holds all that those
//! sums need, so a step exchanges nothing, and only checks that the whole warp is there.

use super::{Chunk, DEPTH_BYTES, Input, Source, seat};
use crate::float::{Bf16, F16, Tf32};
use crate::warp;

/// One line of a fragment, widened. It has room for the deepest.
type Line<T> = [<T as Input>::Sum; DEPTH_BYTES];

pub(super) type Left<T> = [Line<T>; 2];
pub(super) type Right<T> = [Line<T>; 4];

#[track_caller]
pub(super) unsafe fn load_left<T: Input>(
    source: impl Source<T>,
    line: usize,
    chunk: usize,
) -> Left<T> {
    let line = line + seat().0;
    // SAFETY: both lines are among the 16 that the caller has checked.
    unsafe { [load(source, line, chunk), load(source, line + 8, chunk)] }
}

#[track_caller]
pub(super) unsafe fn load_right<T: Input>(
    source: impl Source<T>,
    line: usize,
    chunk: usize,
) -> Right<T> {
    let line = line + 2 * seat().1;
    // SAFETY: all four lines are among the 16 that the caller has checked.
    unsafe {
        [
            load(source, line, chunk),
            load(source, line + 1, chunk),
            load(source, line + 8, chunk),
            load(source, line + 9, chunk),
        ]
    }
}

#[track_caller]
unsafe fn load<T: Input>(source: impl Source<T>, line: usize, first: usize) -> Line<T> {
    let mut chunks = [Chunk::default(); 2];
    for (number, chunk) in chunks.iter_mut().enumerate() {
        // SAFETY: the caller has checked both chunks.
        *chunk = unsafe { source.words(line, first + number) }
            .cast()
            .expect("a chunk is aligned")
            .get(0);
    }
    let mut widened = [T::Sum::default(); DEPTH_BYTES];
    widened
        .iter_mut()
        .zip(bytemuck::cast_slice::<Chunk, T>(&chunks))
        .for_each(|(to, from)| *to = from.widen());
    widened
}

#[track_caller]
pub(super) fn multiply<T: Input>(sums: &mut [T::Sum; 8], left: &Left<T>, right: &Right<T>) {
    warp::all(warp::FULL_MASK, true);
    for (index, sum) in sums.iter_mut().enumerate() {
        let (row, column) = (&left[index / 2 % 2], &right[index / 4 * 2 + index % 2]);
        for k in 0..T::DEPTH {
            *sum = T::add_product(*sum, row[k], column[k]);
        }
    }
}

/// The arithmetic of an input.
#[allow(unreachable_pub, reason = "it seals `Input`")]
pub trait Multiply: Sized {
    fn widen(self) -> <Self as Input>::Sum
    where
        Self: Input;

    fn add_product(
        sum: <Self as Input>::Sum,
        a: <Self as Input>::Sum,
        b: <Self as Input>::Sum,
    ) -> <Self as Input>::Sum
    where
        Self: Input,
    {
        sum + a * b
    }
}

macro_rules! floats {
    ($($input:ty)*) => {$(
        impl Multiply for $input {
            #[inline]
            fn widen(self) -> f32 {
                self.to_f32()
            }
        }
    )*};
}
floats!(F16 Bf16 Tf32);

impl Multiply for f64 {
    #[inline]
    fn widen(self) -> f64 {
        self
    }
}

impl Multiply for i8 {
    #[inline]
    fn widen(self) -> i32 {
        self.into()
    }

    #[inline]
    fn add_product(sum: i32, a: i32, b: i32) -> i32 {
        sum.wrapping_add(a * b)
    }
}
