//! The memory that fragments are loaded from.

use core::marker::PhantomData;

use super::{Input, SIDE};
use crate::failure::fail;
use crate::space::{self, Block, ReadOnly, Space};
use crate::{Element, Shared, Vec4, View};

/// 16 bytes of a line, of any [`Input`].
pub type Chunk = Vec4<u32>;

/// Lines of `T` that a fragment can be loaded from: a [`Matrix`], a [`Swizzled`] or an [`Interleaved`].
pub trait Source<T>: Copy + sealed::Sealed {}

pub(super) mod sealed {
    pub trait Sealed {
        type Space: crate::space::Space;

        /// Fails the launch unless it has 16 lines from `line` on, with two chunks from `chunk` on.
        #[track_caller]
        fn check(self, line: usize, chunk: usize);

        /// One chunk of one line, as its four words.
        ///
        /// # Safety
        ///
        /// The chunk is among those of a `check`.
        unsafe fn words(self, line: usize, chunk: usize) -> crate::View<u32, Self::Space>;
    }
}

/// A view as lines of equal length that lie end to end.
pub struct Matrix<T, S: Space = ReadOnly> {
    elements: View<T, S>,
    lines: u32,
    len: u32,
}

impl<T, S: Space> Clone for Matrix<T, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, S: Space> Copy for Matrix<T, S> {}

impl<T: Element, S: Space> Matrix<T, S> {
    /// `lines` lines of `len`. It fails the launch unless the view has them, and each starts at a
    /// multiple of 16 bytes.
    #[inline(always)]
    #[track_caller]
    pub fn new(elements: View<T, S>, lines: u32, len: u32) -> Self {
        let misalignment =
            (elements.as_ptr().addr() | (len as usize * size_of::<T>())) % size_of::<Chunk>();
        if misalignment != 0 || lines as usize * len as usize > elements.len() {
            fail!(
                c"a matrix is too short or not aligned",
                "{} elements are not {lines} lines of {len} that each start at a multiple of 16 bytes",
                elements.len()
            );
        }
        Self { elements, lines, len }
    }

    /// Fails the launch unless it has 16 lines from `line` on, with `count` elements from `first` on.
    #[inline(always)]
    #[track_caller]
    pub(super) fn check_part(self, line: usize, first: usize, count: usize) {
        let Self { lines, len, .. } = self;
        if line.saturating_add(SIDE) > lines as usize || first.saturating_add(count) > len as usize
        {
            fail!(
                c"fragment out of bounds",
                "a fragment at element {first} of line {line} is out of bounds of {lines} lines of {len}"
            );
        }
    }

    /// `count` `U`s from element `first` of a line on.
    ///
    /// # Safety
    ///
    /// They lie in a part that was checked, and `first` is a whole number of them.
    #[inline(always)]
    pub(super) unsafe fn run<U: Element>(
        self,
        line: usize,
        first: usize,
        count: usize,
    ) -> View<U, S> {
        let start = space::offset::<T, S>(self.elements.as_ptr(), line * self.len as usize + first);
        // SAFETY: the caller's promise, and lines are aligned for any `U` that is used here.
        unsafe { View::from_raw_parts(start.cast(), count) }
    }
}

impl<T: Input, S: Space> Source<T> for Matrix<T, S> {}
impl<T: Input, S: Space> sealed::Sealed for Matrix<T, S> {
    type Space = S;

    #[inline(always)]
    fn check(self, line: usize, chunk: usize) {
        self.check_part(line, chunk * (T::DEPTH / 2), T::DEPTH);
    }

    #[inline(always)]
    unsafe fn words(self, line: usize, chunk: usize) -> View<u32, S> {
        // SAFETY: the caller has checked the chunk, which starts at a whole word.
        unsafe { self.run(line, chunk * (T::DEPTH / 2), 4) }
    }
}

/// Shared memory as lines of 128 bytes, each with its eight chunks in a different order.
///
/// A fragment reads the same chunk of eight lines at once. In plain order those would all be in the
/// same four banks. This is also the order that Hopper's copy engine writes and `wgmma` reads.
pub struct Swizzled<T> {
    chunks: Shared<Chunk>,
    input: PhantomData<T>,
}

impl<T> Clone for Swizzled<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Swizzled<T> {}

impl<T: Input> Swizzled<T> {
    /// The chunks of a line.
    pub const CHUNKS: usize = 8;

    /// The elements of a line.
    pub const DEPTH: usize = Self::CHUNKS * size_of::<Chunk>() / size_of::<T>();

    /// As many lines as `chunks` has room for.
    #[inline(always)]
    pub fn new(chunks: Shared<Chunk>) -> Self {
        Self { chunks, input: PhantomData }
    }

    /// `count` lines from `first` on, which is a multiple of 8 if they are to keep their order.
    #[inline(always)]
    #[track_caller]
    #[must_use]
    pub fn lines(self, first: usize, count: usize) -> Self {
        Self::new(self.chunks.slice(first * Self::CHUNKS..(first + count) * Self::CHUNKS))
    }

    /// Its memory, to fill.
    #[inline(always)]
    pub fn chunks(self) -> Shared<Chunk> {
        self.chunks
    }

    /// Where in [`chunks`](Self::chunks) a chunk of a line goes.
    #[inline(always)]
    pub fn place(line: usize, chunk: usize) -> usize {
        line * Self::CHUNKS + (chunk ^ (line % Self::CHUNKS))
    }
}

impl<T: Input> Source<T> for Swizzled<T> {}
impl<T: Input> sealed::Sealed for Swizzled<T> {
    type Space = Block;

    #[inline(always)]
    fn check(self, line: usize, chunk: usize) {
        let lines = self.chunks.len() / Self::CHUNKS;
        if line.saturating_add(SIDE) > lines || chunk + 2 > Self::CHUNKS {
            fail!(
                c"fragment out of bounds",
                "a fragment at chunk {chunk} of line {line} is out of bounds of {lines} lines of 8"
            );
        }
    }

    #[inline(always)]
    unsafe fn words(self, line: usize, chunk: usize) -> Shared<u32> {
        let start = self.chunks.opaque().trusted_address(Self::place(line, chunk));
        // SAFETY: the caller has checked the chunk, whose place is in the same line. It is four words.
        unsafe { View::from_raw_parts(start.cast(), 4) }
    }
}

/// [`Swizzled`] lines with their depth in another order: step `s` takes chunks `s` and `s + 4`.
///
/// The steps of a line add up to the same products, if both factors are read this way. It spares `f64`
/// a two-way bank conflict: half a warp reads a step of four lines at once, and two neighbouring chunks
/// of two neighbouring lines are in the same banks.
#[derive(Clone, Copy)]
pub struct Interleaved<T>(pub Swizzled<T>);

impl<T: Input> Source<T> for Interleaved<T> {}
impl<T: Input> sealed::Sealed for Interleaved<T> {
    type Space = Block;

    #[inline(always)]
    fn check(self, line: usize, chunk: usize) {
        self.0.check(line, chunk);
    }

    #[inline(always)]
    unsafe fn words(self, line: usize, chunk: usize) -> Shared<u32> {
        // SAFETY: the caller has checked the line, and this is one of its eight chunks too.
        unsafe { self.0.words(line, chunk / 2 + chunk % 2 * 4) }
    }
}
