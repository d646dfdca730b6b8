//! The middle step of a convolution by FFT: as a callback that cuFFT calls, and as a kernel.
#![no_std]

use core::ffi::{CStr, c_void};

use simt::Complex;
use simt::prelude::*;

/// What the callback needs beside the signal. It lies in device memory, and cuFFT passes its address on.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Filter {
    /// The address of the filter's spectrum.
    pub spectrum: u64,
    /// What every product is multiplied by.
    pub scale: f32,
    /// An element may have no padding.
    pub unused: u32,
}

/// The callback's name, as cuFFT is given it.
pub const CALLBACK: &CStr = c"load_product";

/// cuFFT's kernels call this wherever they would have loaded element `index` of their input.
///
/// cuFFT looks for a C++ function, so it is exported under the symbol that C++ would give it: `_Z`, the
/// name's length, the name, and a code for the parameters.
///
/// # Safety
///
/// The signal and the filter's spectrum both have that element.
#[unsafe(export_name = "_Z12load_productPvyS_S_")]
pub unsafe extern "C" fn load_product(
    signal: *const Complex<f32>,
    index: u64,
    filter: &Filter,
    _shared_memory: *mut c_void,
) -> Complex<f32> {
    let spectrum = filter.spectrum as *const Complex<f32>;
    // SAFETY: the caller's promise.
    let product = unsafe { *signal.add(index as usize) * *spectrum.add(index as usize) };
    product * filter.scale
}

/// Multiplies each frequency of `signal` by the filter's, and by `scale`.
#[kernel]
pub fn multiply(filter: View<Complex<f32>>, scale: f32, signal: ViewMut<Complex<f32>>) {
    let i = thread::index_1d();
    if i < signal.len() {
        signal.set(i, signal.get(i) * filter.get(i) * scale);
    }
}
