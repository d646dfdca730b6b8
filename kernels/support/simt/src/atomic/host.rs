//! Atomics as the host's compare-and-swap.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::cast;
use simt_executor::{Access, thread};

use super::sealed::{Integer, IntegerOperation, Number, Operation};
use crate::float::F16x2;
use crate::space::Writable;

/// Shows the access to the checker, and gives the element as a host atomic.
macro_rules! cell {
    ($atomic:ty, $at:ident, $access:ident) => {{
        thread::observe_element(Access::$access, S::IS_SHARED, $at.cast::<$atomic>());
        // SAFETY: the caller vouches for the address, and kernels reach it through atomics only.
        unsafe { <$atomic>::from_ptr($at.cast()) }
    }};
}

macro_rules! number {
    ($type:ty, $atomic:ty, $add:expr) => {
        impl Number for $type {
            #[inline]
            unsafe fn update<S: Writable>(
                operation: Operation<Self>,
                at: *mut Self,
                value: Self,
            ) -> Self {
                // Any of these can be the test of a loop that waits for another thread.
                thread::poll();
                let cell = cell!($atomic, at, AtomicUpdate);
                cast(match operation {
                    Operation::Add => {
                        cell.update(Relaxed, Relaxed, |old| cast($add(cast::<_, Self>(old), value)))
                    }
                    Operation::Exchange => cell.swap(cast(value), Relaxed),
                    Operation::CompareExchange(expected) => cell
                        .compare_exchange(cast(expected), cast(value), Relaxed, Relaxed)
                        .unwrap_or_else(|old| old),
                })
            }

            #[inline]
            unsafe fn load<S: Writable>(at: *mut Self) -> Self {
                thread::poll();
                cast(cell!($atomic, at, AtomicRead).load(Relaxed))
            }

            #[inline]
            unsafe fn store<S: Writable>(at: *mut Self, value: Self) {
                cell!($atomic, at, AtomicWrite).store(cast(value), Relaxed);
            }
        }
    };
}

macro_rules! integer {
    ($type:ty, $atomic:ty) => {
        number!($type, $atomic, <$type>::wrapping_add);

        impl Integer for $type {
            #[inline(always)]
            fn negated(self) -> Self {
                self.wrapping_neg()
            }

            #[inline]
            unsafe fn combine<S: Writable>(
                operation: IntegerOperation,
                at: *mut Self,
                value: Self,
            ) -> Self {
                thread::poll();
                let new = |old: Self| match operation {
                    IntegerOperation::Min => old.min(value),
                    IntegerOperation::Max => old.max(value),
                    IntegerOperation::And => old & value,
                    IntegerOperation::Or => old | value,
                    IntegerOperation::Xor => old ^ value,
                };
                cast(
                    cell!($atomic, at, AtomicUpdate)
                        .update(Relaxed, Relaxed, |old| cast(new(cast(old)))),
                )
            }
        }
    };
}

integer!(u32, AtomicU32);
integer!(i32, AtomicU32);
integer!(u64, AtomicU64);
integer!(i64, AtomicU64);
number!(f32, AtomicU32, core::ops::Add::add);
number!(f64, AtomicU64, core::ops::Add::add);

/// # Safety
///
/// `at` is the aligned address of a live element in `S`.
#[inline]
#[track_caller]
pub(super) unsafe fn count<S: Writable>(up: bool, at: *mut u32, limit: u32) -> u32 {
    thread::poll();
    cell!(AtomicU32, at, AtomicUpdate).update(Relaxed, Relaxed, |old| match up {
        true if old >= limit => 0,
        true => old + 1,
        false if old == 0 || old > limit => limit,
        false => old - 1,
    })
}

/// # Safety
///
/// `at` is the aligned address of a live element in `S`.
#[inline]
#[track_caller]
pub(super) unsafe fn add_pair<S: Writable>(at: *mut F16x2, value: F16x2) -> F16x2 {
    thread::poll();
    let add = |old| (F16x2::from_bits(old) + value).to_bits();
    F16x2::from_bits(cell!(AtomicU32, at, AtomicUpdate).update(Relaxed, Relaxed, add))
}
