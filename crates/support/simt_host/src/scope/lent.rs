//! Memory that a scope holds, and that its work can use many times.

use std::marker::PhantomData;
use std::ops::Range;

use simt::{Element, View, ViewMut};

use crate::Arg;

/// A buffer, or a part of one, that is [lent](super::Scope::lend) to a scope.
///
/// It is `Copy`, and stands for a kernel's `View` or `ViewMut`, or for the device's end of a copy.
#[derive(Clone, Copy, Debug)]
pub struct Lent<'scope, T> {
    start: *mut T,
    len: usize,
    scope: PhantomData<&'scope ()>,
}

/// The same for a buffer that is [lent for reading](super::Scope::lend_read_only).
#[derive(Clone, Copy, Debug)]
pub struct LentReadOnly<'scope, T> {
    start: *mut T,
    len: usize,
    scope: PhantomData<&'scope ()>,
}

/// Host memory, or a part of it, that is [lent](super::Scope::lend_host) to a scope.
///
/// It is `Copy`, and stands for the host's end of a copy.
#[derive(Clone, Copy, Debug)]
pub struct LentHost<'scope, T> {
    start: *mut T,
    len: usize,
    scope: PhantomData<&'scope ()>,
}

impl<T: Element> Lent<'_, T> {
    pub(super) fn new(view: ViewMut<T>) -> Self {
        Self { start: view.as_ptr(), len: view.len(), scope: PhantomData }
    }
}

impl<T: Element> LentReadOnly<'_, T> {
    pub(super) fn new(view: View<T>) -> Self {
        Self { start: view.as_ptr(), len: view.len(), scope: PhantomData }
    }

    /// Whether the two have memory in common.
    pub fn overlaps<U: Element>(self, other: Lent<'_, U>) -> bool {
        let end = self.start.wrapping_add(self.len).addr();
        let other_end = other.start.wrapping_add(other.len).addr();
        self.start.addr().max(other.start.addr()) < end.min(other_end)
    }
}

impl<'scope, T> LentHost<'scope, T> {
    pub(super) fn new(memory: &'scope mut [T]) -> Self {
        Self { start: memory.as_mut_ptr(), len: memory.len(), scope: PhantomData }
    }
}

macro_rules! parts {
    ($($loan:ident)*) => {$(
        impl<T: Element> $loan<'_, T> {
            /// The number of elements.
            pub fn len(self) -> usize {
                self.len
            }

            /// Whether there are no elements.
            pub fn is_empty(self) -> bool {
                self.len == 0
            }

            /// Some of the elements. Streams that use different parts do not race.
            ///
            /// # Panics
            ///
            /// If the range is out of bounds.
            #[track_caller]
            pub fn slice(self, Range { start, end }: Range<usize>) -> Self {
                let len = self.len;
                assert!(start <= end && end <= len, "range {start}..{end} is out of bounds of {len} elements");
                Self { start: self.start.wrapping_add(start), len: end - start, ..self }
            }

            /// Its parts of `size` elements. The last may be shorter.
            ///
            /// # Panics
            ///
            /// If `size` is 0.
            pub fn chunks(self, size: usize) -> impl ExactSizeIterator<Item = Self> {
                let starts = (0..self.len).step_by(size);
                starts.map(move |start| self.slice(start..start + size.min(self.len - start)))
            }
        }
    )*};
}
parts!(Lent LentReadOnly LentHost);

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<View<T>> for LentReadOnly<'_, T> {
    unsafe fn into_param(self) -> View<T> {
        // SAFETY: these are elements of a buffer that is borrowed for as long as the caller uses them.
        unsafe { View::from_raw_parts(self.start, self.len) }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<View<T>> for Lent<'_, T> {
    unsafe fn into_param(self) -> View<T> {
        // SAFETY: these are elements of a buffer, and the caller uses them only while it is lent.
        unsafe { View::from_raw_parts(self.start, self.len) }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<ViewMut<T>> for Lent<'_, T> {
    unsafe fn into_param(self) -> ViewMut<T> {
        // SAFETY: these are elements of a buffer that was lent for writing, and still is.
        unsafe { ViewMut::from_raw_parts(self.start, self.len) }
    }
}

/// What an upload reads: a borrowed slice, `Vec`, array or `LockedBuffer`, or a [`LentHost`].
pub trait HostSource<'scope, T>: Sized {
    #[doc(hidden)]
    fn source(self) -> Source<'scope, T>;
}

/// What a download writes: the same, borrowed with `&mut`, or a [`LentHost`].
pub trait HostTarget<'scope, T>: Sized {
    #[doc(hidden)]
    fn target(self) -> LentHost<'scope, T>;
}

/// Host memory that is borrowed for reading. Only this module can make one.
#[allow(unreachable_pub, reason = "it is in the signature of a hidden method")]
pub struct Source<'scope, T>(pub(super) *const [T], PhantomData<&'scope [T]>);

impl<'scope, 'a: 'scope, T: 'a, M: AsRef<[T]> + ?Sized> HostSource<'scope, T> for &'a M {
    fn source(self) -> Source<'scope, T> {
        Source(self.as_ref(), PhantomData)
    }
}

impl<'scope, 'a: 'scope, T> HostSource<'scope, T> for LentHost<'a, T> {
    fn source(self) -> Source<'scope, T> {
        Source(self.as_raw(), PhantomData)
    }
}

impl<'scope, 'a: 'scope, T: 'a, M: AsMut<[T]> + ?Sized> HostTarget<'scope, T> for &'a mut M {
    fn target(self) -> LentHost<'scope, T> {
        LentHost::new(self.as_mut())
    }
}

impl<'scope, 'a: 'scope, T> HostTarget<'scope, T> for LentHost<'a, T> {
    fn target(self) -> LentHost<'scope, T> {
        self
    }
}

impl<T> LentHost<'_, T> {
    pub(super) fn as_raw(&self) -> *mut [T] {
        std::ptr::slice_from_raw_parts_mut(self.start, self.len)
    }
}
