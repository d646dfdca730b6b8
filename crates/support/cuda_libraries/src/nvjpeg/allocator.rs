//! The allocators that nvJPEG calls back for its own buffers.

use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cuda_loader::{Status, calls};

use super::sys::{nvjpegDevAllocatorV2_t, nvjpegPinnedAllocatorV2_t};
use crate::ffi::cudaStream_t;

/// The memory that nvJPEG holds for itself, in bytes. It grows with the largest image so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldMemory {
    /// In the device's memory.
    pub on_device: usize,
    /// In the host's, pinned (page-locked).
    pub pinned: usize,
}

/// Allocates with the driver, and counts. nvJPEG keeps its address, and may call it on any thread.
pub(super) struct Allocator {
    context: calls::Handle,
    on_device: AtomicUsize,
    pinned: AtomicUsize,
}

impl Allocator {
    pub(super) fn new(context: calls::Handle) -> Box<Self> {
        Box::new(Self { context, on_device: AtomicUsize::new(0), pinned: AtomicUsize::new(0) })
    }

    pub(super) fn held(&self) -> HeldMemory {
        HeldMemory { on_device: self.on_device.load(Relaxed), pinned: self.pinned.load(Relaxed) }
    }

    pub(super) fn for_device(&self) -> nvjpegDevAllocatorV2_t {
        let dev_ctx = ptr::from_ref(self).cast_mut().cast();
        nvjpegDevAllocatorV2_t { dev_malloc: allocate_on_device, dev_free: free_on_device, dev_ctx }
    }

    pub(super) fn for_pinned(&self) -> nvjpegPinnedAllocatorV2_t {
        let pinned_ctx = ptr::from_ref(self).cast_mut().cast();
        nvjpegPinnedAllocatorV2_t {
            pinned_malloc: allocate_pinned,
            pinned_free: free_pinned,
            pinned_ctx,
        }
    }

    /// Makes a call of the driver in this allocator's context, and gives 0 if it succeeds.
    fn in_context(&self, call: impl FnOnce() -> Status) -> i32 {
        let mut before = ptr::null_mut();
        // SAFETY: the context is a `Gpu`'s, which is never released, and the thread gets its own back.
        unsafe {
            let _ = calls::cuCtxGetCurrent(&mut before);
            let _ = calls::cuCtxSetCurrent(self.context);
            let has_failed = call().result().is_err();
            let _ = calls::cuCtxSetCurrent(before);
            has_failed.into()
        }
    }

    /// Allocates `bytes`, and adds them to `count` if that succeeds.
    fn allocate(&self, count: &AtomicUsize, bytes: usize, call: impl FnOnce() -> Status) -> i32 {
        let status = self.in_context(call);
        if status == 0 {
            count.fetch_add(bytes, Relaxed);
        }
        status
    }

    /// Frees `bytes` once the device is idle, since work that uses them may still be queued.
    fn free(&self, count: &AtomicUsize, bytes: usize, call: impl FnOnce() -> Status) -> i32 {
        count.fetch_sub(bytes, Relaxed);
        self.in_context(|| {
            // SAFETY: it only waits. If it fails, the device has stopped for good.
            let _ = unsafe { calls::cuCtxSynchronize() };
            call()
        })
    }
}

unsafe extern "C" fn allocate_on_device(
    allocator: *mut c_void,
    new: *mut *mut c_void,
    bytes: usize,
    _: cudaStream_t,
) -> i32 {
    // SAFETY: nvJPEG passes the address from `for_device`, and a place for one pointer.
    unsafe {
        let allocator = &*allocator.cast::<Allocator>();
        let allocate = || calls::cuMemAlloc_v2(new.cast(), bytes.max(1));
        allocator.allocate(&allocator.on_device, bytes, allocate)
    }
}

unsafe extern "C" fn free_on_device(
    allocator: *mut c_void,
    old: *mut c_void,
    bytes: usize,
    _: cudaStream_t,
) -> i32 {
    // SAFETY: nvJPEG passes the address from `for_device`, and what `allocate_on_device` gave it.
    unsafe {
        let allocator = &*allocator.cast::<Allocator>();
        allocator.free(&allocator.on_device, bytes, || calls::cuMemFree_v2(old.addr() as u64))
    }
}

unsafe extern "C" fn allocate_pinned(
    allocator: *mut c_void,
    new: *mut *mut c_void,
    bytes: usize,
    _: cudaStream_t,
) -> i32 {
    // SAFETY: nvJPEG passes the address from `for_pinned`, and a place for one pointer.
    unsafe {
        let allocator = &*allocator.cast::<Allocator>();
        allocator.allocate(&allocator.pinned, bytes, || calls::cuMemAllocHost_v2(new, bytes.max(1)))
    }
}

unsafe extern "C" fn free_pinned(
    allocator: *mut c_void,
    old: *mut c_void,
    bytes: usize,
    _: cudaStream_t,
) -> i32 {
    // SAFETY: nvJPEG passes the address from `for_pinned`, and what `allocate_pinned` gave it.
    unsafe {
        let allocator = &*allocator.cast::<Allocator>();
        allocator.free(&allocator.pinned, bytes, || calls::cuMemFreeHost(old))
    }
}

#[test]
fn it_counts_what_is_held_and_not_what_was_refused() {
    let gpu = simt_host::Gpu::for_test().unwrap();
    let allocator = Allocator::new(gpu.context().as_raw().cast());
    let device = allocator.for_device();
    let host = allocator.for_pinned();
    let stream = cudaStream_t(ptr::null_mut());
    let [mut on_device, mut pinned, mut refused] = [ptr::null_mut(); 3];
    // SAFETY: the calls are made as nvJPEG makes them.
    unsafe {
        assert_eq!((device.dev_malloc)(device.dev_ctx, &mut on_device, 100, stream), 0);
        assert_eq!((host.pinned_malloc)(host.pinned_ctx, &mut pinned, 7, stream), 0);
        assert_ne!((device.dev_malloc)(device.dev_ctx, &mut refused, 1 << 60, stream), 0);
        assert_eq!(allocator.held(), HeldMemory { on_device: 100, pinned: 7 });
        assert_eq!((device.dev_free)(device.dev_ctx, on_device, 100, stream), 0);
        assert_eq!((host.pinned_free)(host.pinned_ctx, pinned, 7, stream), 0);
    }
    assert_eq!(allocator.held(), HeldMemory { on_device: 0, pinned: 0 });
}
