//! Streams and memory that another CUDA library owns, and [calls](Call) of such a library.
//!
//! A [`Gpu`](crate::Gpu) uses its device's primary context, as the CUDA runtime, cudarc and PyTorch
//! do. So their streams and pointers work here as they are.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};
use std::ops::{Deref, DerefMut};

use cust::memory::{DevicePointer, DeviceSlice};
use cust::stream::Stream;
use simt::texture::Texel;
use simt::{Element, View, ViewMut};

pub use crate::scope::Call;
use crate::texture::Array;
use crate::{Arg, Result};

/// Another library's stream, as a cust [`Stream`] that is not destroyed when dropped.
#[derive(Debug)]
pub struct BorrowedStream<'a> {
    stream: ManuallyDrop<Stream>,
    owner: PhantomData<&'a ()>,
}

impl BorrowedStream<'_> {
    /// Borrows a `CUstream` or a `cudaStream_t`. Null is the default stream.
    ///
    /// # Safety
    ///
    /// It is a stream of the primary context, which stays alive and is not being captured while the
    /// result lives. A non-blocking one does not wait for cust's own copies and fills: call
    /// [`Gpu::synchronize`](crate::Gpu::synchronize) between those and its kernels.
    pub unsafe fn from_raw(stream: *mut c_void) -> Self {
        // SAFETY: in the one release of cust that this crate allows, a stream is only its handle.
        let stream = unsafe { mem::transmute::<*mut c_void, Stream>(stream) };
        Self { stream: ManuallyDrop::new(stream), owner: PhantomData }
    }
}

impl Deref for BorrowedStream<'_> {
    type Target = Stream;

    fn deref(&self) -> &Stream {
        &self.stream
    }
}

/// Another library's device memory. It is a kernel's argument as a `DeviceBuffer` is, and frees nothing.
#[derive(Debug)]
pub struct BorrowedBuffer<'a, T: Element> {
    elements: DeviceSlice<T>,
    owner: PhantomData<&'a mut [T]>,
}

impl<T: Element> BorrowedBuffer<'_, T> {
    /// Borrows `len` elements at a `CUdeviceptr`.
    ///
    /// # Safety
    ///
    /// They are aligned, and stay allocated while the result lives. Their owner's own work on them is
    /// in the stream that they are used in here, or is ordered with it by events or waits.
    pub unsafe fn from_raw(address: u64, len: usize) -> Self {
        // SAFETY: the caller's promise.
        let elements =
            unsafe { DeviceSlice::from_raw_parts(DevicePointer::from_raw(address), len) };
        Self { elements, owner: PhantomData }
    }
}

impl<T: Element> Deref for BorrowedBuffer<'_, T> {
    type Target = DeviceSlice<T>;

    fn deref(&self) -> &DeviceSlice<T> {
        &self.elements
    }
}

impl<T: Element> DerefMut for BorrowedBuffer<'_, T> {
    fn deref_mut(&mut self) -> &mut DeviceSlice<T> {
        &mut self.elements
    }
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<View<T>> for &BorrowedBuffer<'_, T> {
    unsafe fn into_param(self) -> View<T> {
        // SAFETY: the caller's promise.
        unsafe { (&self.elements).into_param() }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<ViewMut<T>> for &mut BorrowedBuffer<'_, T> {
    unsafe fn into_param(self) -> ViewMut<T> {
        // SAFETY: the caller's promise.
        unsafe { (&mut self.elements).into_param() }
    }
}

/// Another library's flat CUDA array, as an [`Array`] that is not destroyed when dropped.
#[derive(Debug)]
pub struct BorrowedArray<'a, T> {
    array: ManuallyDrop<Array<T>>,
    owner: PhantomData<&'a ()>,
}

impl<T: Texel> BorrowedArray<'_, T> {
    /// Borrows a `CUarray` of this width and height.
    ///
    /// # Safety
    ///
    /// It is an array of the current context, with that many texels of `T`, and stays alive while the
    /// result lives. Its owner's own work on it is ordered with this program's.
    pub unsafe fn from_raw(array: *mut c_void, size: [usize; 2]) -> Result<Self> {
        Ok(Self { array: ManuallyDrop::new(Array::from_handle(array, size)?), owner: PhantomData })
    }
}

impl<T> Deref for BorrowedArray<'_, T> {
    type Target = Array<T>;

    fn deref(&self) -> &Array<T> {
        &self.array
    }
}
