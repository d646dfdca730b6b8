//! How a kernel reaches memory.

use core::marker::PhantomData;
use core::ops::Range;

use crate::Element;
use crate::failure::fail;
use crate::space::{self, Block, Global, ReadOnly, Space, Writable};

/// A run of elements that many threads use at once. Plain `View<T>` is read-only global memory.
///
/// It is like a slice, but hands out values and never references: a `&mut` would promise that no
/// other thread has the same memory. An index out of bounds fails the launch and names the line.
pub struct View<T, S: Space = ReadOnly> {
    start: *mut T,
    len: usize,
    space: PhantomData<S>,
}

/// Global memory that the kernel may write.
pub type ViewMut<T> = View<T, Global>;

/// Shared memory, from [`shared_array!`](crate::shared_array) or [`shared::dynamic`](crate::shared::dynamic).
pub type Shared<T> = View<T, Block>;

impl<T, S: Space> Clone for View<T, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, S: Space> Copy for View<T, S> {}

impl<T: Element, S: Space> View<T, S> {
    /// A view of `len` elements from `start`.
    ///
    /// # Safety
    ///
    /// They are aligned, are in the memory that `S` names, and stay alive while the view is used.
    #[inline(always)]
    #[cfg_attr(not(target_os = "cuda"), track_caller)]
    pub unsafe fn from_raw_parts(start: *mut T, len: usize) -> Self {
        #[cfg(not(target_os = "cuda"))]
        if !start.is_aligned() && len > 0 && simt_executor::thread::is_in_kernel() {
            simt_executor::thread::misaligned(start.addr(), align_of::<T>());
        }
        Self { start, len, space: PhantomData }
    }

    /// For a kernel's parameter. Its launch has checked the alignment, which each thread need not repeat.
    ///
    /// # Safety
    ///
    /// As for [`from_raw_parts`](Self::from_raw_parts).
    #[inline(always)]
    pub(crate) unsafe fn from_parameter(start: *mut T, len: usize) -> Self {
        Self { start, len, space: PhantomData }
    }

    /// The address of the first element, for inline PTX. In shared and constant memory it
    /// is a 32-bit offset.
    #[inline(always)]
    pub fn as_ptr(self) -> *mut T {
        self.start
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Loads one element.
    #[inline(always)]
    #[track_caller]
    pub fn get(self, index: impl Index) -> T {
        // SAFETY: `address` has checked the index.
        unsafe { space::load::<T, S>(self.address(index)) }
    }

    /// Loads one element with no bounds check on a GPU. The CPU device checks all the same.
    ///
    /// # Safety
    ///
    /// `index` is less than [`len`](Self::len).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn get_unchecked(self, index: impl Index) -> T {
        // SAFETY: the caller has checked the index.
        unsafe { space::load::<T, S>(self.trusted_address(index)) }
    }

    /// A view of some of the elements.
    #[inline(always)]
    #[track_caller]
    pub fn slice(self, Range { start, end }: Range<usize>) -> Self {
        let len = self.len;
        if start > end || end > len {
            fail!(
                c"range out of bounds",
                "range {start}..{end} is out of bounds of {len} elements"
            );
        }
        Self { start: space::offset::<T, S>(self.start, start), len: end - start, ..self }
    }

    /// Splits the view into as many aligned `U`s as fit, and the elements before and after them.
    ///
    /// With [`Vec4`](crate::Vec4) as `U`, this is how a kernel gets 16-byte loads from any view.
    #[inline(always)]
    pub fn align_to<U: Element>(self) -> (Self, View<U, S>, Self) {
        const { assert!(size_of::<U>().is_multiple_of(size_of::<T>()), "`U` must hold whole `T`s") };
        let gap = self.start.addr().wrapping_neg() % align_of::<U>();
        let before = if gap.is_multiple_of(size_of::<T>()) {
            self.len.min(gap / size_of::<T>())
        } else {
            self.len
        };
        let ratio = size_of::<U>() / size_of::<T>();
        let wide = (self.len - before) / ratio;
        let after = before + wide * ratio;
        (
            Self { len: before, ..self },
            View {
                start: space::offset::<T, S>(self.start, before).cast(),
                len: wide,
                space: PhantomData,
            },
            Self { start: space::offset::<T, S>(self.start, after), len: self.len - after, ..self },
        )
    }

    /// The same memory as `U`s, as many as fit, unless the view's start is not aligned for them.
    #[inline(always)]
    pub fn cast<U: Element>(self) -> Option<View<U, S>> {
        let start = self.start.cast::<U>();
        let len = self.len * size_of::<T>() / size_of::<U>();
        start.is_aligned().then_some(View { start, len, space: PhantomData })
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn address(self, index: impl Index) -> *mut T {
        let position = index.position();
        let len = self.len;
        if position >= len {
            let memory = if S::IS_SHARED { "shared" } else { "global" };
            fail!(
                c"index out of bounds",
                "index {index} is out of bounds of {len} elements in {memory} memory"
            );
        }
        space::offset::<T, S>(self.start, position)
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn trusted_address(self, index: impl Index) -> *mut T {
        if cfg!(target_os = "cuda") {
            space::offset::<T, S>(self.start, index.position())
        } else {
            self.address(index)
        }
    }
}

impl<T: Element> Shared<T> {
    /// The same view, with a start that LLVM cannot take apart.
    ///
    /// In a loop LLVM adds the constant part of a start to each index beforehand, which takes a register
    /// and an addition for every access. Left alone, the assembler puts it in the instruction.
    #[inline(always)]
    pub(crate) fn opaque(self) -> Self {
        cfg_select! {
            target_os = "cuda" => {
                let mut start = self.start.addr() as u32;
                // SAFETY: it is only a comment.
                unsafe { core::arch::asm!("// {}", inout(reg32) start, options(pure, nomem, nostack)) };
                Self { start: core::ptr::without_provenance_mut(start as usize), ..self }
            }
            _ => { self }
        }
    }
}

impl<T: Element, S: Writable> View<T, S> {
    /// Stores one element.
    ///
    /// If another thread reads or writes the same element with no barrier between, that is a race.
    /// The result is then anyone's guess, and `--check` finds it.
    #[inline(always)]
    #[track_caller]
    pub fn set(self, index: impl Index, value: T) {
        // SAFETY: `address` has checked the index.
        unsafe { space::store::<T, S>(self.address(index), value) }
    }

    /// Stores one element with no bounds check on a GPU. The CPU device checks all the same.
    ///
    /// # Safety
    ///
    /// `index` is less than [`len`](Self::len).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn set_unchecked(self, index: impl Index, value: T) {
        // SAFETY: the caller has checked the index.
        unsafe { space::store::<T, S>(self.trusted_address(index), value) }
    }
}

impl<T: Element, const N: usize, S: Space> View<[T; N], S> {
    /// One of the arrays, as a view of its elements: `tile.row(y).get(x)`.
    #[inline(always)]
    #[track_caller]
    pub fn row(self, index: impl Index) -> View<T, S> {
        View { start: self.address(index).cast(), len: N, space: PhantomData }
    }
}

impl<T: Element> View<T> {
    /// Asks for the 128 bytes around an element to be brought into the L2 cache, and does not wait.
    /// It is only a hint, and an index out of bounds is ignored.
    #[inline(always)]
    pub fn prefetch(self, index: usize) {
        #[cfg(target_os = "cuda")]
        if index < self.len {
            // SAFETY: the element is in the view, and a prefetch changes no value.
            unsafe {
                core::arch::asm!("prefetch.L2 [{}];", in(reg64) self.start.wrapping_add(index), options(nostack, readonly))
            };
        }
        let _ = index;
    }
}

impl<T: Element> ViewMut<T> {
    /// The same elements as a read-only view, to hand to a child grid.
    ///
    /// # Safety
    ///
    /// Nothing writes them during the launch that reads through the result.
    #[inline(always)]
    pub unsafe fn read_only(self) -> View<T> {
        View { start: self.start, len: self.len, space: PhantomData }
    }
}

/// An integer that can index a view: `usize`, `u32` or `i32`. A negative index is out of bounds.
pub trait Index: sealed::Sealed {}

mod sealed {
    pub trait Sealed: Copy + core::fmt::Display {
        fn position(self) -> usize;
    }
}

macro_rules! index {
    ($($type:ty)*) => {$(
        impl Index for $type {}

        impl sealed::Sealed for $type {
            #[inline(always)]
            fn position(self) -> usize {
                self as usize
            }
        }
    )*};
}
index!(usize u32 i32);
