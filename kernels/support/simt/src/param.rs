//! How arguments travel to a kernel. Launches from the host, on the CPU device and from another
//! kernel all use this one layout.

#[cfg(not(target_os = "cuda"))]
use {core::ops::Range, simt_executor::Extent, std::string::String, std::vec::Vec};

use crate::composite::Pair;
use crate::identity::{signature, signature_of};
use crate::space::{Global, ReadOnly};
use crate::{Element, View};

/// A type that a kernel can take: an [`Element`], a `bool`, a [`View`], a [`ViewMut`](crate::ViewMut),
/// a [`ViewNd`](crate::ViewNd), a [texture or surface](crate::texture), a [`Condition`](crate::Condition),
/// or a struct of these that [derives it](macro@crate::Param).
///
/// It travels as two PTX parameters, of which the second may be empty. A pointer that arrived inside
/// a struct would lose its address space, and every access through it would be a generic one.
#[diagnostic::on_unimplemented(
    note = "a kernel takes `View<T>`, `ViewMut<T>`, numbers, `bool`, and structs that derive `Element` or `Param`"
)]
pub trait Param: Copy + sealed::Sealed {
    #[doc(hidden)]
    type Head;
    #[doc(hidden)]
    type Tail;
    /// Sums up its layout, which the host and the GPU code must agree on.
    #[doc(hidden)]
    const SIGNATURE: u64;
    /// Whether it has a meaning only in a graph's node.
    #[doc(hidden)]
    const NEEDS_GRAPH: bool = false;
    /// Whether it is its own head, and has no tail.
    #[doc(hidden)]
    const IS_WHOLE: bool = false;

    #[doc(hidden)]
    fn split(self) -> (Self::Head, Self::Tail);

    /// # Safety
    ///
    /// The parts come from `split`.
    #[doc(hidden)]
    unsafe fn join(head: Self::Head, tail: Self::Tail) -> Self;

    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    #[inline(always)]
    fn add_extents(self, _argument: usize, _extents: &mut impl Extend<Extent>) {}

    /// Why no kernel may be given this value, if that is so.
    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    #[inline(always)]
    fn problem(self) -> Option<String> {
        None
    }
}

pub(crate) mod sealed {
    #[allow(missing_docs)]
    pub trait Sealed {}
}

impl<T: Element> sealed::Sealed for T {}

impl<T: Element> Param for T {
    type Head = T;
    type Tail = ();
    const SIGNATURE: u64 = signature_of::<T>("element");
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn split(self) -> (T, ()) {
        (self, ())
    }

    #[inline(always)]
    unsafe fn join(head: T, (): ()) -> T {
        head
    }
}

impl sealed::Sealed for bool {}

/// PTX has no parameters of one bit, so it travels as a byte.
impl Param for bool {
    type Head = u8;
    type Tail = ();
    const SIGNATURE: u64 = signature("bool", &[]);

    #[inline(always)]
    fn split(self) -> (u8, ()) {
        (self.into(), ())
    }

    #[inline(always)]
    unsafe fn join(byte: u8, (): ()) -> bool {
        byte != 0
    }
}

/// rustc marks a reference parameter `noalias readonly`, as `const __restrict__` does in C++. LLVM
/// can then use `ld.global.nc`, and move loads ahead of stores.
#[cfg(target_os = "cuda")]
type ReadOnlyPointer = Option<&'static ()>;
#[cfg(not(target_os = "cuda"))]
type ReadOnlyPointer = *const ();

macro_rules! view_param {
    ($space:ty, $pointer:ty, $writable:literal) => {
        impl<T: Element> sealed::Sealed for View<T, $space> {}

        impl<T: Element> Param for View<T, $space> {
            type Head = $pointer;
            type Tail = usize;
            const SIGNATURE: u64 = signature_of::<T>(stringify!($space));

            #[inline(always)]
            fn split(self) -> ($pointer, usize) {
                let start = self.as_ptr();
                // SAFETY: both are one address, and the second is valid for any address.
                (unsafe { core::mem::transmute_copy::<*mut T, $pointer>(&start) }, self.len())
            }

            #[inline(always)]
            unsafe fn join(start: $pointer, len: usize) -> Self {
                // SAFETY: this undoes `split`.
                unsafe {
                    Self::from_parameter(core::mem::transmute_copy::<$pointer, *mut T>(&start), len)
                }
            }

            #[cfg(not(target_os = "cuda"))]
            fn add_extents(self, argument: usize, extents: &mut impl Extend<Extent>) {
                let start = self.as_ptr().addr();
                let bytes = start..start.saturating_add(self.len().saturating_mul(size_of::<T>()));
                extents.extend([Extent {
                    argument,
                    bytes,
                    align: align_of::<T>(),
                    writable: $writable,
                }]);
            }
        }
    };
}

view_param!(ReadOnly, ReadOnlyPointer, false);
view_param!(Global, *mut (), true);

/// The parameter list of a kernel: a tuple of [`Param`]s.
pub trait Params: Copy + sealed::Sealed {
    /// All their parts in one value, for a struct that has them as its fields.
    #[doc(hidden)]
    type Nested;
    #[doc(hidden)]
    const SIGNATURE: u64;
    #[doc(hidden)]
    const NEEDS_GRAPH: bool;

    #[doc(hidden)]
    fn nest(self) -> Self::Nested;

    /// # Safety
    ///
    /// The value comes from `nest`.
    #[doc(hidden)]
    unsafe fn unnest(nested: Self::Nested) -> Self;

    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    fn first_problem(self) -> Option<String>;

    /// Packs the arguments as PTX lays them out: each part at the next multiple of its alignment.
    ///
    /// # Safety
    ///
    /// `buffer` has room for them. On a GPU it is aligned for them too.
    #[doc(hidden)]
    unsafe fn pack(self, buffer: *mut u8);

    /// # Safety
    ///
    /// `buffer` holds what `pack` wrote.
    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    unsafe fn unpack(buffer: *const u8) -> Self;

    /// Gives `found` the address of each part that is not empty, in order. An element stays where it is,
    /// since it may have 32 KB. The other parts are put in `buffer`.
    ///
    /// # Safety
    ///
    /// As for `pack`.
    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    unsafe fn locate(&self, buffer: *mut u8, found: impl FnMut(*const u8));

    /// Where each part that is not empty lies in the buffer.
    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    fn layout() -> Vec<Range<usize>>;

    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    fn extents<Extents: Default + Extend<Extent>>(self) -> Extents;

    #[doc(hidden)]
    #[cfg(not(target_os = "cuda"))]
    fn packed(self) -> Vec<u8> {
        let mut buffer = std::vec![0; Self::layout().last().map_or(0, |last| last.end)];
        // SAFETY: the buffer ends where the last part does.
        unsafe { self.pack(buffer.as_mut_ptr()) };
        buffer
    }
}

/// Walks through a packed buffer.
struct Cursor(usize);

impl Cursor {
    #[inline(always)]
    fn next<T>(&mut self) -> core::ops::Range<usize> {
        let start = self.0.next_multiple_of(align_of::<T>());
        self.0 = start + size_of::<T>();
        start..self.0
    }

    #[inline(always)]
    unsafe fn write<T>(&mut self, buffer: *mut u8, part: T) {
        let to = buffer.wrapping_add(self.next::<T>().start).cast::<T>();
        // SAFETY: the caller gives room for every part, and on a GPU alignment too.
        unsafe { if cfg!(target_os = "cuda") { to.write(part) } else { to.write_unaligned(part) } }
    }

    /// The same, and gives the part's address unless it is empty.
    #[cfg(not(target_os = "cuda"))]
    #[inline(always)]
    unsafe fn place<T>(&mut self, buffer: *mut u8, part: T) -> Option<*const u8> {
        // SAFETY: the caller gives room for every part.
        unsafe { self.write(buffer, part) };
        let start = buffer.wrapping_add(self.0 - size_of::<T>());
        if size_of::<T>() > 0 { Some(start) } else { None }
    }

    #[cfg(not(target_os = "cuda"))]
    #[inline(always)]
    unsafe fn read<T>(&mut self, buffer: *const u8) -> T {
        // SAFETY: the caller gives a buffer in which `write` put a `T` here.
        unsafe { buffer.add(self.next::<T>().start).cast::<T>().read_unaligned() }
    }
}

/// `Pair(Pair(a, b), Pair(Pair(c, d), ()))`, as a type or as a value or pattern.
macro_rules! nested {
    (type) => { () };
    (type $first:ident $($rest:ident)*) => { Pair<Pair<$first::Head, $first::Tail>, nested!(type $($rest)*)> };
    () => { () };
    ($first:ident $($rest:ident)*) => { Pair($first, nested!($($rest)*)) };
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($P:ident)*) => {
        impl<$($P: Param),*> sealed::Sealed for ($($P,)*) {}

        #[allow(non_snake_case, unused, clippy::unused_unit)]
        impl<$($P: Param),*> Params for ($($P,)*) {
            type Nested = nested!(type $($P)*);
            const SIGNATURE: u64 = signature("tuple", &[$($P::SIGNATURE),*]);
            const NEEDS_GRAPH: bool = false $(|| $P::NEEDS_GRAPH)*;

            #[inline(always)]
            fn nest(self) -> Self::Nested {
                let ($($P,)*) = self;
                $(
                    let (head, tail) = $P.split();
                    let $P = Pair(head, tail);
                )*
                nested!($($P)*)
            }

            #[inline(always)]
            unsafe fn unnest(nested!($($P)*): Self::Nested) -> Self {
                $(
                    // SAFETY: `nest` split a value of this type into these parts.
                    let $P = unsafe { <$P as Param>::join($P.0, $P.1) };
                )*
                ($($P,)*)
            }

            #[cfg(not(target_os = "cuda"))]
            #[inline(always)]
            fn first_problem(self) -> Option<String> {
                let ($($P,)*) = self;
                None$(.or($P.problem()))*
            }

            #[inline(always)]
            unsafe fn pack(self, buffer: *mut u8) {
                let ($($P,)*) = self;
                let mut cursor = Cursor(0);
                $(
                    let (head, tail) = $P.split();
                    // SAFETY: the caller gives room for every part.
                    unsafe {
                        cursor.write(buffer, head);
                        cursor.write(buffer, tail);
                    }
                )*
            }

            #[cfg(not(target_os = "cuda"))]
            #[inline(always)]
            unsafe fn unpack(buffer: *const u8) -> Self {
                let mut cursor = Cursor(0);
                // SAFETY: this reads what `pack` wrote, in the same order.
                unsafe { ($($P::join(cursor.read(buffer), cursor.read(buffer)),)*) }
            }

            #[cfg(not(target_os = "cuda"))]
            #[inline(always)]
            unsafe fn locate(&self, buffer: *mut u8, mut found: impl FnMut(*const u8)) {
                let ($($P,)*) = self;
                let mut cursor = Cursor(0);
                $(
                    if $P::IS_WHOLE && size_of::<$P>() > 0 {
                        found(core::ptr::from_ref($P).cast());
                    } else {
                        let (head, tail) = $P.split();
                        // SAFETY: the caller gives room for every part.
                        if let Some(head) = unsafe { cursor.place(buffer, head) } {
                            found(head);
                        }
                        // SAFETY: that room is for the tails too.
                        if let Some(tail) = unsafe { cursor.place(buffer, tail) } {
                            found(tail);
                        }
                    }
                )*
            }

            #[cfg(not(target_os = "cuda"))]
            fn layout() -> Vec<Range<usize>> {
                let mut cursor = Cursor(0);
                let mut parts: Vec<Range<usize>> = std::vec![$(cursor.next::<$P::Head>(), cursor.next::<$P::Tail>()),*];
                parts.retain(|part| !part.is_empty());
                parts
            }

            #[cfg(not(target_os = "cuda"))]
            #[inline(always)]
            fn extents<Extents: Default + Extend<Extent>>(self) -> Extents {
                let ($($P,)*) = self;
                let mut extents = Extents::default();
                let mut argument = 0;
                $(
                    argument += 1;
                    $P.add_extents(argument, &mut extents);
                )*
                extents
            }
        }
    };
}

tuples!(A B C D E F G H I J K L);
