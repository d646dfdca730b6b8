//! On the host, every access is a relaxed atomic. That costs nothing on common CPUs, and it makes a
//! race between blocks a wrong answer and not undefined behaviour.

use core::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

pub(super) const fn width<T>() -> usize {
    if align_of::<T>() < 8 { align_of::<T>() } else { 8 }
}

#[inline(always)]
#[allow(clippy::extra_unused_type_parameters)]
pub(super) unsafe fn load<S>(width: usize, from: *mut u8, to: *mut u8) {
    // SAFETY: the caller gives two valid addresses aligned to `width`.
    unsafe {
        match width {
            1 => to.write(AtomicU8::from_ptr(from).load(Relaxed)),
            2 => to.cast::<u16>().write(AtomicU16::from_ptr(from.cast()).load(Relaxed)),
            4 => to.cast::<u32>().write(AtomicU32::from_ptr(from.cast()).load(Relaxed)),
            _ => to.cast::<u64>().write(AtomicU64::from_ptr(from.cast()).load(Relaxed)),
        }
    }
}

#[inline(always)]
pub(super) unsafe fn store(width: usize, from: *const u8, to: *mut u8) {
    // SAFETY: the caller gives `width` initialised bytes and a writable address, both aligned.
    unsafe {
        match width {
            1 => AtomicU8::from_ptr(to).store(from.read(), Relaxed),
            2 => AtomicU16::from_ptr(to.cast()).store(from.cast::<u16>().read(), Relaxed),
            4 => AtomicU32::from_ptr(to.cast()).store(from.cast::<u32>().read(), Relaxed),
            _ => AtomicU64::from_ptr(to.cast()).store(from.cast::<u64>().read(), Relaxed),
        }
    }
}
