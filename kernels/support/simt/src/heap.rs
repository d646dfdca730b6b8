//! Memory that a kernel allocates for itself.
//!
//! The heap has a fixed size, 8 MiB unless the host raises `ResourceLimit::MallocHeapSize` before
//! its first launch. An allocation outlives its kernel, but the host cannot copy from it: a later
//! kernel must gather the data into an ordinary buffer.
//!
//! [`alloc`] gives elements that many threads share through a view. For `Box` and `Vec`, see
//! [`global_allocator!`](crate::global_allocator).

pub(crate) mod boxed;

pub use boxed::Handle;
use rustacuda_core::DevicePointer;

use crate::{Element, ViewMut};

#[cfg(target_os = "cuda")]
unsafe extern "C" {
    safe fn malloc(bytes: usize) -> *mut u8;
    #[link_name = "free"]
    fn release(pointer: *mut u8);
}

/// A pointer to device memory that can itself be stored there, such as in a struct.
#[repr(transparent)]
pub struct DevicePtr<T>(DevicePointer<T>);

impl<T> Clone for DevicePtr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DevicePtr<T> {}

// SAFETY: it is only an address, and using it is `unsafe`.
unsafe impl<T> Send for DevicePtr<T> {}
// SAFETY: a shared reference to it gives nothing but a copy of the address.
unsafe impl<T> Sync for DevicePtr<T> {}

crate::__element!([T: Element] DevicePtr<T>);

impl<T: Element> DevicePtr<T> {
    /// The pointer to nothing.
    #[inline(always)]
    pub fn null() -> Self {
        Self(DevicePointer::null())
    }

    /// Whether it points to nothing.
    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// A view of the `len` elements that it points to.
    ///
    /// # Safety
    ///
    /// They lie in one allocation, which is not freed while the view is used.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn view(mut self, len: usize) -> ViewMut<T> {
        let start = self.0.as_raw_mut();
        #[cfg(not(target_os = "cuda"))]
        simt_executor::thread::require_allocated(
            start.addr()..start.addr().saturating_add(len.saturating_mul(size_of::<T>())),
        );
        // SAFETY: the caller's promise.
        unsafe { ViewMut::from_raw_parts(start, len) }
    }
}

/// Allocates `len` elements, which hold garbage. Gives `None` when the heap is full.
#[inline]
pub fn alloc<T: Element>(len: usize) -> Option<DevicePtr<T>> {
    const { assert!(align_of::<T>() <= 16, "the device heap is aligned to 16 bytes") };
    let bytes = len.checked_mul(size_of::<T>())?.max(1);
    let start: *mut u8 = cfg_select! {
        target_os = "cuda" => { malloc(bytes) }
        _ => { core::ptr::with_exposed_provenance_mut(simt_executor::thread::allocate(bytes)) }
    };
    // SAFETY: it is null or a device address.
    let pointer = DevicePtr(unsafe { DevicePointer::wrap(start.cast()) });
    (!pointer.is_null()).then_some(pointer)
}

/// Frees an allocation. Any thread of any later kernel may do so. Null is ignored.
///
/// # Safety
///
/// `pointer` came from [`alloc`], has not been freed, and is not used again by any thread.
#[inline]
#[track_caller]
pub unsafe fn free<T: Element>(pointer: DevicePtr<T>) {
    let start = pointer.0.as_raw().cast::<u8>().cast_mut();
    if !start.is_null() {
        cfg_select! {
            // SAFETY: the caller's promise.
            target_os = "cuda" => { unsafe { release(start) } }
            _ => { simt_executor::thread::free(start.addr()) }
        }
    }
}
