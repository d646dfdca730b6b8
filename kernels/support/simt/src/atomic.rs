//! Atomic operations on the elements of a view.
//!
//! They are all relaxed, as in CUDA C++, and ordering comes from an explicit fence. That makes them
//! much faster than `core::sync::atomic`'s, which on a GPU always come with two fences.

use crate::float::F16x2;
use crate::space::{System, Writable};
use crate::{Element, Index, View, ViewMut};
use sealed::{Integer, IntegerOperation, Number, Operation, Ordered};

/// An element that atomics work on: an integer or a float of 32 or 64 bits.
pub trait Atomic: Element + Number + Ordered {}

/// An [`Atomic`] that is an integer.
pub trait AtomicInteger: Atomic + Integer {}

/// Defines methods that apply one operation and return the old value.
macro_rules! updates {
    ($via:ident $kind:ident: $($(#[$doc:meta])* $name:ident = $operation:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[track_caller]
        pub fn $name(self, index: impl Index, value: T) -> T {
            // SAFETY: `address` has checked the index.
            unsafe { T::$via::<S>($kind::$operation, self.address(index), value) }
        }
    )*};
}

/// Each of these is indivisible across the device, and orders no other access. To publish other
/// data with one, put a [`device_fence`](crate::thread::device_fence) before it.
impl<T: Atomic, S: Writable> View<T, S> {
    updates! { update Operation:
        /// Adds `value` and returns the old element. Integers wrap. `f64` needs sm_60.
        atomic_add = Add;
        /// Stores `value` and returns the old element.
        atomic_exchange = Exchange;
    }

    /// Keeps the smaller of the element and `value`, and returns the old element.
    ///
    /// Of floats, -0 is below 0, and a `value` that is NaN changes nothing. Start from an infinity.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_min(self, index: impl Index, value: T) -> T {
        // SAFETY: `address` has checked the index.
        unsafe { T::keep_extreme::<S>(false, self.address(index), value) }
    }

    /// Keeps the larger of the element and `value`, and returns the old element.
    ///
    /// Floats are ordered as for [`atomic_min`](Self::atomic_min).
    #[inline(always)]
    #[track_caller]
    pub fn atomic_max(self, index: impl Index, value: T) -> T {
        // SAFETY: `address` has checked the index.
        unsafe { T::keep_extreme::<S>(true, self.address(index), value) }
    }

    /// Stores `new` if the element has the bits of `expected`. Returns the old element either way.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_compare_exchange(self, index: impl Index, expected: T, new: T) -> T {
        // SAFETY: `address` has checked the index.
        unsafe { T::update::<S>(Operation::CompareExchange(expected), self.address(index), new) }
    }

    /// Loads the element anew each time, past any cache: the load for a loop that waits on a flag.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_load(self, index: impl Index) -> T {
        // SAFETY: `address` has checked the index.
        unsafe { T::load::<S>(self.address(index)) }
    }

    /// Stores the element where an [`atomic_load`](Self::atomic_load) will see it.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_store(self, index: impl Index, value: T) {
        // SAFETY: `address` has checked the index.
        unsafe { T::store::<S>(self.address(index), value) }
    }
}

impl<T: AtomicInteger, S: Writable> View<T, S> {
    updates! { combine IntegerOperation:
        /// Ands `value` into the element, and returns the old element.
        atomic_and = And;
        /// Ors `value` into the element, and returns the old element.
        atomic_or = Or;
        /// Xors `value` into the element, and returns the old element.
        atomic_xor = Xor;
    }

    /// Subtracts `value`, wrapping, and returns the old element.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_sub(self, index: impl Index, value: T) -> T {
        self.atomic_add(index, value.negated())
    }
}

impl<S: Writable> View<u32, S> {
    /// Counts up, and from `limit` or above back to 0. Returns the old element.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_increment(self, index: impl Index, limit: u32) -> u32 {
        // SAFETY: `address` has checked the index.
        unsafe { instructions::count::<S>(true, self.address(index), limit) }
    }

    /// Counts down, and from 0 or above `limit` back to `limit`. Returns the old element.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_decrement(self, index: impl Index, limit: u32) -> u32 {
        // SAFETY: `address` has checked the index.
        unsafe { instructions::count::<S>(false, self.address(index), limit) }
    }
}

impl<S: Writable> View<F16x2, S> {
    /// Adds `value` to both halves, and returns the old element. It needs sm_60.
    ///
    /// Each half is updated indivisibly, but another thread may come between the two.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_add(self, index: impl Index, value: F16x2) -> F16x2 {
        // SAFETY: `address` has checked the index.
        unsafe { instructions::add_pair::<S>(self.address(index), value) }
    }
}

impl<T: Atomic> ViewMut<T> {
    /// The same elements, with atomics that are indivisible to the host and to other devices too.
    ///
    /// It is for managed memory that they update while the kernel runs, and needs sm_60.
    #[inline(always)]
    pub fn system_wide(self) -> View<T, System> {
        // SAFETY: it is the same global memory.
        unsafe { View::from_raw_parts(self.as_ptr(), self.len()) }
    }
}

/// Every function here needs the aligned address of a live element in `S`.
#[allow(clippy::missing_safety_doc)]
mod sealed {
    use crate::space::Writable;

    pub enum Operation<T> {
        Add,
        Exchange,
        CompareExchange(T),
    }

    pub enum IntegerOperation {
        Min,
        Max,
        And,
        Or,
        Xor,
    }

    pub trait Number: Sized {
        #[track_caller]
        unsafe fn update<S: Writable>(
            operation: Operation<Self>,
            at: *mut Self,
            value: Self,
        ) -> Self;
        #[track_caller]
        unsafe fn load<S: Writable>(at: *mut Self) -> Self;
        #[track_caller]
        unsafe fn store<S: Writable>(at: *mut Self, value: Self);
    }

    pub trait Ordered: Sized {
        #[track_caller]
        unsafe fn keep_extreme<S: Writable>(larger: bool, at: *mut Self, value: Self) -> Self;
    }

    pub trait Integer: Sized {
        fn negated(self) -> Self;

        #[track_caller]
        unsafe fn combine<S: Writable>(
            operation: IntegerOperation,
            at: *mut Self,
            value: Self,
        ) -> Self;
    }
}

#[cfg_attr(target_os = "cuda", path = "atomic/gpu.rs")]
#[cfg_attr(not(target_os = "cuda"), path = "atomic/host.rs")]
mod instructions;

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Atomic for $type {}
        impl AtomicInteger for $type {}

        impl Ordered for $type {
            #[inline(always)]
            unsafe fn keep_extreme<S: Writable>(larger: bool, at: *mut Self, value: Self) -> Self {
                let operation = if larger { IntegerOperation::Max } else { IntegerOperation::Min };
                // SAFETY: the caller vouches for the address.
                unsafe { Self::combine::<S>(operation, at, value) }
            }
        }
    )*};
}

integers!(u32 i32 u64 i64);

/// The bits of positive floats are in order as signed integers, and those of negative floats are in
/// reverse order as unsigned ones. So one integer atomic does it, with no loop.
macro_rules! floats {
    ($($type:ty: $signed:ty, $unsigned:ty;)*) => {$(
        impl Atomic for $type {}

        impl Ordered for $type {
            #[inline(always)]
            unsafe fn keep_extreme<S: Writable>(larger: bool, at: *mut Self, value: Self) -> Self {
                let bits = value.to_bits();
                // SAFETY: the caller vouches for the address, and both integers have the float's layout.
                unsafe {
                    if value.is_nan() {
                        Self::load::<S>(at)
                    } else if value.is_sign_negative() {
                        Self::from_bits(<$unsigned>::keep_extreme::<S>(!larger, at.cast(), bits))
                    } else {
                        let old = <$signed>::keep_extreme::<S>(larger, at.cast(), bits.cast_signed());
                        Self::from_bits(old.cast_unsigned())
                    }
                }
            }
        }
    )*};
}

floats! {
    f32: i32, u32;
    f64: i64, u64;
}
