//! Functions of the program's own, which cuFFT links into its kernels.

use std::ffi::{CStr, CString, c_void};

use cuda_toolkit::Release;
use simt_host::{Error, ErrorKind, Gpu, Result};

use super::plan::{Plan, Shape, by_precision};
use super::sys::{self, CallbackKind, Kind};
use crate::{CallError, Library, Real};

/// A function in a kernel crate, which a transform calls in place of loading an element:
///
/// ```
/// # use {core::ffi::c_void, simt::Complex};
/// #[unsafe(export_name = "_Z4loadPvyS_S_")]
/// unsafe extern "C" fn load(
///     input: *const Complex<f32>,
///     index: u64,
///     info: *const c_void,
///     shared_memory: *mut c_void,
/// ) -> Complex<f32> {
///     // SAFETY: cuFFT passes only indices of its input.
///     unsafe { *input.add(index as usize) }.conj()
/// }
/// ```
///
/// Its symbol is the one that C++ would give it: `_Z`, the name's length, the name, and `PvyS_S_`.
///
/// NVIDIA documents only nvcc's LTO-IR as a callback's code. cuFFT hands the code to nvJitLink, which
/// takes PTX as well. The function is then called, where LTO-IR would be inlined.
#[derive(Clone, Copy, Debug)]
pub struct LoadCallback<'a> {
    /// The crate's PTX, from [`GpuCode::ptx`](simt_host::GpuCode::ptx).
    pub ptx: &'a str,
    /// The function's plain name, such as `load`.
    pub name: &'a CStr,
    /// An address on the device, which the function is given.
    pub info: u64,
}

impl LoadCallback<'_> {
    /// # Safety
    ///
    /// As for [`ComplexFft::with_load_callback`](super::ComplexFft::with_load_callback).
    pub(super) unsafe fn plan<T: Real>(self, gpu: &Gpu, shape: &Shape) -> Result<Plan> {
        let code =
            CString::new(without_kernels(self.ptx.trim_end_matches('\0'))).map_err(Error::other)?;
        let code = code.as_bytes_with_nul();
        let callback = by_precision::<T, _>(CallbackKind::LoadF32, CallbackKind::LoadF64);
        let kind = by_precision::<T, _>(Kind::ComplexF32, Kind::ComplexF64);
        let mut info = self.info as *mut c_void;
        Plan::new(gpu, |plan, bytes| {
            load_linker()?;
            let name = self.name.as_ptr().cast();
            // SAFETY: the name and the code last until the plan is made. The caller vouches for the rest.
            let set = unsafe {
                sys::cufftXtSetJITCallback(
                    plan,
                    name,
                    code.as_ptr().cast(),
                    code.len(),
                    callback,
                    &mut info,
                )
            };
            // SAFETY: the plan has one GPU.
            set.and_then(|()| unsafe { shape.plan(plan, kind, bytes) }).map_err(explain)
        })
    }
}

/// cuFFT fails with an internal error if what it has linked has kernels other than its own.
fn without_kernels(ptx: &str) -> String {
    let mut kept = String::new();
    let mut is_in_kernel = false;
    let mut depth = 0;
    for line in ptx.split_inclusive('\n') {
        is_in_kernel |= line.starts_with(".visible .entry");
        if is_in_kernel {
            depth += line.matches('{').count();
            depth -= line.matches('}').count();
            is_in_kernel = depth > 0 || !line.contains('}');
        } else {
            kept += line;
        }
    }
    kept
}

/// CUDA 12's cuFFT is refused, since its `cufftXtSetJITCallback` has other parameters.
fn load_linker() -> Result<()> {
    let cufft = Library::Cufft.loaded().filter(|cufft| cufft.release() >= Release::Cuda13);
    cufft.ok_or_else(cannot_link)?.load_extras();
    Ok(())
}

/// cuFFT blames the size if its linker or its compiler is missing, and also for a size that takes no
/// callback, such as 1.
fn explain(error: Error) -> Error {
    match error.cause_as::<CallError>().and_then(|cause| cause.status_name) {
        Some("CUFFT_INVALID_SIZE") => {
            cannot_link().with_fix("use a length of at least 16, with no large prime factor")
        }
        _ => error,
    }
}

fn cannot_link() -> Error {
    Error::new(ErrorKind::Unsupported, "this cuFFT cannot link a callback into the transform")
        .with_fix("use CUDA 13's, with nvJitLink and NVRTC: `cargo xtask setup --libraries cufft --cuda 13`")
}

#[test]
fn kernels_are_taken_out_and_functions_stay() {
    let kernel = ".visible .entry k(\n.param .b64 p\n)\n{\n{ mov.b64 {a, b}, c; }\n{\n}\nret;\n}\n";
    let function = ".visible .func f()\n{\nret;\n}\n";
    assert_eq!(without_kernels(&[kernel, function, kernel, function].concat()), function.repeat(2));
}
