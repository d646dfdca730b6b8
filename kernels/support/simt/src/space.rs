//! The kinds of memory that a [`View`](crate::View) can be in.
//!
//! Name these only to write a function that takes a view of any kind.

use crate::Element;
pub(crate) use sealed::Sealed;

/// A kind of memory.
pub trait Space: Sealed {}

/// A kind of memory that a kernel can write.
pub trait Writable: Space {}

/// Global memory that nothing writes during the launch, so loads may use the read-only cache.
#[derive(Debug)]
pub enum ReadOnly {}

/// Global memory: large, slow, and seen by every thread and by the host.
#[derive(Debug)]
pub enum Global {}

/// Global memory whose atomics the host and other devices see as indivisible too.
#[derive(Debug)]
pub enum System {}

/// Shared memory: small, fast, and private to one block.
#[derive(Debug)]
pub enum Block {}

/// Constant memory: small, and free to read when a whole warp wants the same element.
#[derive(Debug)]
pub enum Constant {}

mod sealed {
    pub trait Sealed: 'static {
        const IS_SHARED: bool = false;
        const IS_CONSTANT: bool = false;
        const IS_READ_ONLY: bool = false;
        const IS_SYSTEM: bool = false;
    }
}

impl Sealed for ReadOnly {
    const IS_READ_ONLY: bool = true;
}
impl Sealed for Constant {
    const IS_CONSTANT: bool = true;
    const IS_READ_ONLY: bool = true;
}
impl Sealed for Global {}
impl Sealed for System {
    const IS_SYSTEM: bool = true;
}
impl Sealed for Block {
    const IS_SHARED: bool = true;
}
impl Space for ReadOnly {}
impl Space for Constant {}
impl Space for Global {}
impl Space for System {}
impl Space for Block {}
impl Writable for Global {}
impl Writable for System {}
impl Writable for Block {}

/// The address of element `index`.
///
/// On a GPU, a "pointer" into shared or constant memory holds a 32-bit offset. Keeping its
/// arithmetic in 32 bits saves a register and an instruction for each address.
#[inline(always)]
pub(crate) fn offset<T, S: Space>(start: *mut T, index: usize) -> *mut T {
    if cfg!(target_os = "cuda") && (S::IS_SHARED || S::IS_CONSTANT) {
        let bytes = (index as u32).wrapping_mul(size_of::<T>() as u32);
        core::ptr::without_provenance_mut((start.addr() as u32).wrapping_add(bytes) as usize)
    } else {
        start.wrapping_add(index)
    }
}

/// # Safety
///
/// `from` is the aligned address of a live `T` in `S`.
#[inline(always)]
#[track_caller]
pub(crate) unsafe fn load<T: Element, S: Space>(from: *mut T) -> T {
    cfg_select! {
        target_os = "cuda" => {
            // Only memory that nothing writes gets a plain load. LLVM may repeat one, so under a race
            // an index could pass its bounds check with one value, and then be used with another.
            if S::IS_READ_ONLY && !S::IS_CONSTANT {
                // SAFETY: the caller's promise.
                return unsafe { piece::read_whole(from) };
            }
        }
        _ => {
            let access = if S::IS_READ_ONLY { simt_executor::Access::ReadOnly } else { simt_executor::Access::Read };
            if S::IS_CONSTANT {
                simt_executor::thread::observe(access, false, from.addr(), size_of::<T>());
            } else {
                simt_executor::thread::observe_element(access, S::IS_SHARED, from);
            }
        }
    }
    let mut value = core::mem::MaybeUninit::<T>::uninit();
    let width = const { piece::width::<T>() };
    for at in (0..size_of::<T>() / width).map(|piece| piece * width) {
        // SAFETY: the piece lies inside both `T`s, and is aligned because they are.
        unsafe {
            piece::load::<S>(
                width,
                offset::<u8, S>(from.cast(), at),
                value.as_mut_ptr().cast::<u8>().add(at),
            )
        };
    }
    // SAFETY: the pieces cover the value, and an element is valid whatever its bits.
    unsafe { value.assume_init() }
}

/// # Safety
///
/// `to` is the aligned address of a live `T` in `S`.
#[inline(always)]
#[track_caller]
pub(crate) unsafe fn store<T: Element, S: Writable>(to: *mut T, value: T) {
    cfg_select! {
        target_os = "cuda" => {
            if !S::IS_SHARED {
                // SAFETY: the caller's promise.
                return unsafe { piece::write_whole(to, value) };
            }
        }
        _ => { simt_executor::thread::observe_element(simt_executor::Access::Write, S::IS_SHARED, to) }
    }
    let width = const { piece::width::<T>() };
    for at in (0..size_of::<T>() / width).map(|piece| piece * width) {
        // SAFETY: the piece lies inside both `T`s and is aligned, and an element has no padding.
        unsafe {
            piece::store(
                width,
                (&raw const value).cast::<u8>().add(at),
                offset::<u8, S>(to.cast(), at),
            )
        };
    }
}

/// Moves one aligned piece of a value. Both functions need valid, aligned addresses.
#[cfg_attr(target_os = "cuda", path = "piece/gpu.rs")]
#[cfg_attr(not(target_os = "cuda"), path = "piece/host.rs")]
mod piece;
