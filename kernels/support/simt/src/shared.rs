//! Shared memory: a scratchpad on the chip, which the threads of one block have in common.
//!
//! It starts out as garbage. Put a [`sync_threads`](crate::thread::sync_threads) between one thread's
//! write and another's read.

use crate::{Element, Shared};

/// Declares `[T; N]` in shared memory and gives a [`Shared<T>`] view of it.
///
/// It stands directly in the body of a `#[kernel]`, which passes the view to the functions it calls.
/// `N` may use the module's constants. A kernel's arrays may total 48 KiB.
#[macro_export]
macro_rules! shared_array {
    (@lifted $view:expr) => {
        $view
    };
    ($element:ty; $len:expr) => {
        compile_error!("declare shared arrays directly in the `#[kernel]`, and pass the view here")
    };
}

/// The view that `#[kernel]` puts in the place of a `shared_array!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __shared_view {
    ($element:ty, $len:expr, $address:expr) => {{
        let address = $address;
        let len = const { $len };
        // SAFETY: `#[kernel]` has set aside that many elements there.
        unsafe { $crate::__private::static_view::<$element>(address, len) }
    }};
}

/// Where an array that `#[kernel]` has declared is: a symbol on a GPU, and an offset on the host.
#[doc(hidden)]
#[macro_export]
macro_rules! __shared_address {
    ($symbol:literal, $offset:expr) => {{
        #[cfg(target_os = "cuda")]
        let address = {
            let address: u32;
            // SAFETY: it only takes the array's address.
            unsafe {
                ::core::arch::asm!(concat!("mov.u32 {}, ", $symbol, ";"), out(reg32) address, options(pure, nomem, nostack))
            };
            address as usize
        };
        #[cfg(not(target_os = "cuda"))]
        let address = const { $offset };
        address
    }};
}

/// The shared memory whose size the launch chose, as elements of `T`.
///
/// Every call gives the same memory. Cut it up with [`slice`](crate::View::slice) and
/// [`align_to`](crate::View::align_to).
#[inline(always)]
pub fn dynamic<T: Element>() -> Shared<T> {
    let (start, bytes) = cfg_select! {
        target_os = "cuda" => {{
            let address: u32;
            // SAFETY: it only takes the address of the array declared below.
            unsafe { core::arch::asm!("mov.u32 {}, simt_dynamic_shared;", out(reg32) address, options(pure, nomem, nostack)) };
            (address as usize, crate::nvvm::dynamic_smem_size() as usize)
        }}
        _ => {{
            let (_, dynamic) = simt_executor::thread::shared_memory();
            (dynamic.start, dynamic.len())
        }}
    };
    // SAFETY: the launch has set aside that many bytes there.
    unsafe { view(start, bytes / size_of::<T>()) }
}

#[cfg(target_os = "cuda")]
core::arch::global_asm!(".extern .shared .align 16 .b8 simt_dynamic_shared[];");

/// # Safety
///
/// The kernel has `len` elements at `offset` in its static shared memory.
#[doc(hidden)]
#[inline(always)]
pub unsafe fn static_view<T: Element>(offset: usize, len: usize) -> Shared<T> {
    #[cfg(not(target_os = "cuda"))]
    let offset = simt_executor::thread::shared_memory().0 + offset;
    // SAFETY: the caller's promise.
    unsafe { view(offset, len) }
}

#[inline(always)]
unsafe fn view<T: Element>(address: usize, len: usize) -> Shared<T> {
    const { assert!(align_of::<T>() <= 16, "shared memory is aligned to 16 bytes") };
    // SAFETY: the caller gives the block's own memory, which lives as long as its threads.
    unsafe { Shared::from_raw_parts(core::ptr::with_exposed_provenance_mut(address), len) }
}
