//! Rust's `alloc` crate on the device heap.

use core::marker::PhantomData;

/// Makes the device heap the allocator of `Box`, `Vec` and the rest of `alloc`.
///
/// Write it once in a kernel crate, beside `extern crate alloc`. When the heap is full, `Box::new`
/// fails the launch and `Vec::try_reserve` gives an error. So does an alignment above 16.
///
/// On the CPU device they come from the host's allocator, which has no such limit and is not checked.
#[macro_export]
macro_rules! global_allocator {
    () => {
        #[cfg(target_os = "cuda")]
        #[global_allocator]
        static DEVICE_HEAP: $crate::__private::DeviceHeap = $crate::__private::DeviceHeap;
    };
}

/// What [`global_allocator!`] installs.
#[cfg(target_os = "cuda")]
pub struct DeviceHeap;

#[cfg(target_os = "cuda")]
// SAFETY: `malloc` gives null or fresh memory that is aligned to 16 bytes.
unsafe impl core::alloc::GlobalAlloc for DeviceHeap {
    #[inline]
    unsafe fn alloc(&self, layout: core::alloc::Layout) -> *mut u8 {
        if layout.align() <= 16 { super::malloc(layout.size()) } else { core::ptr::null_mut() }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, _: core::alloc::Layout) {
        // SAFETY: the caller gives what `alloc` returned.
        unsafe { super::release(pointer) }
    }
}

/// The pointer of a `Box<T>` as an [`Element`](crate::Element), so that an object can outlive its kernel.
///
/// `T` may be a trait object, whose methods then work in every kernel of the same crate. The host can
/// keep a handle in a buffer, but cannot use it.
///
/// ```
/// extern crate alloc;
/// use alloc::boxed::Box;
/// use simt::heap::Handle;
/// use simt::prelude::*;
///
/// simt::global_allocator!();
///
/// type Rule = dyn Fn(u32) -> u32 + Sync;
///
/// #[kernel]
/// fn create(step: u32, rule: ViewMut<Handle<Rule>>) {
///     let boxed: Box<Rule> = Box::new(move |x| x + step);
///     rule.set(0, Handle::new(Box::into_raw(boxed)));
/// }
///
/// #[kernel]
/// fn apply_and_drop(rule: View<Handle<Rule>>, value: ViewMut<u32>) {
///     // SAFETY: `create` made the box, and this is its one and last user.
///     let rule = unsafe { Box::from_raw(rule.get(0).as_ptr()) };
///     value.set(0, rule(value.get(0)));
/// }
/// ```
#[repr(C)]
pub struct Handle<T: ?Sized> {
    /// The address, and the length or the table of methods if `T` has one.
    words: [usize; 2],
    pointee: PhantomData<fn(T) -> T>,
}

impl<T: ?Sized> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Handle<T> {}

crate::__element!([T: ?Sized + 'static] Handle<T>);

impl<T: ?Sized> Handle<T> {
    /// The handle of what `Box::into_raw` returned.
    #[inline(always)]
    #[allow(clippy::not_unsafe_ptr_arg_deref, reason = "the pointer is stored, and not followed")]
    pub fn new(pointer: *mut T) -> Self {
        const { assert!(size_of::<*mut T>() <= size_of::<[usize; 2]>()) };
        let mut words = [0; 2];
        pointer.expose_provenance();
        // SAFETY: the words have room for the pointer, and its alignment.
        unsafe { words.as_mut_ptr().cast::<*mut T>().write(pointer) };
        Self { words, pointee: PhantomData }
    }

    /// The pointer again.
    ///
    /// # Safety
    ///
    /// The handle came from [`new`](Self::new), in a kernel of this crate on this device.
    #[inline(always)]
    pub unsafe fn as_ptr(self) -> *mut T {
        // SAFETY: `new` wrote such a pointer there.
        unsafe { self.words.as_ptr().cast::<*mut T>().read() }
    }
}
