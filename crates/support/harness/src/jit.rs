//! Loads an image. cust's linker takes no library and gives no log, so this drives the driver's.

use std::ffi::{CStr, CString, c_void};
use std::ptr;

use anyhow::{Result, anyhow};
use cuda_loader::calls::{self, Handle};
use cuda_loader::{Code, DriverError};
use cust::module::Module;

use crate::image::Image;

const ERROR_LOG: u32 = 5;
const ERROR_LOG_BYTES: u32 = 6;
const PTX_INPUT: u32 = 1;
const LIBRARY_INPUT: u32 = 4;

/// Loads `image` into the current context. PTX that launches kernels is linked with `runtime` first.
pub(crate) fn load(image: &Image, runtime: Option<&[u8]>) -> Result<Module> {
    if image.is_cubin {
        return Ok(Module::from_cubin(image.bytes, &[])?);
    }
    let ptx = CString::new(image.bytes)?;
    if runtime.is_some() {
        return Ok(Module::from_cubin(link(&ptx, runtime)?, &[])?);
    }
    // Compiling it a second time, through the linker, is only to get the log.
    Module::from_ptx_cstr(&ptx, &[]).map_err(|error| link(&ptx, None).err().unwrap_or(error.into()))
}

fn link(ptx: &CStr, library: Option<&[u8]>) -> Result<Vec<u8>> {
    let mut log = vec![0u8; 8192];
    let mut options = [ERROR_LOG, ERROR_LOG_BYTES];
    let mut values =
        [log.as_mut_ptr().cast::<c_void>(), ptr::without_provenance_mut(log.len() - 1)];
    let mut linker = ptr::null_mut();
    // SAFETY: the options and the log outlive the linker, which is destroyed below.
    unsafe { calls::cuLinkCreate_v2(2, options.as_mut_ptr(), values.as_mut_ptr(), &mut linker) }
        .result()?;
    let cubin = complete(linker, ptx, library);
    // SAFETY: nothing refers to the linker any more.
    let _ = unsafe { calls::cuLinkDestroy(linker) };
    cubin.map_err(|error| {
        let log = CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy();
        let fix = match error.code() {
            Code::UNSUPPORTED_PTX_VERSION => "update the NVIDIA driver, or build for an older SM",
            _ => "update the NVIDIA driver, or build machine code with `cargo xtask build-all --sm native`",
        };
        anyhow!("{error}\n  JIT log: {}\n  fix: {fix}", if log.is_empty() { "(empty)" } else { log.trim_end() })
    })
}

fn complete(linker: Handle, ptx: &CStr, library: Option<&[u8]>) -> Result<Vec<u8>, DriverError> {
    let inputs = [
        (PTX_INPUT, c"kernels", Some(ptx.to_bytes_with_nul())),
        (LIBRARY_INPUT, c"cudadevrt", library),
    ];
    for (kind, name, bytes) in inputs {
        let Some(bytes) = bytes else { continue };
        let (data, none) = (bytes.as_ptr().cast_mut().cast(), ptr::null_mut());
        // SAFETY: the linker only reads the bytes, and only during the call.
        unsafe {
            calls::cuLinkAddData_v2(
                linker,
                kind,
                data,
                bytes.len(),
                name.as_ptr(),
                0,
                none,
                none.cast(),
            )
        }
        .result()?;
    }
    let (mut cubin, mut size) = (ptr::null_mut(), 0);
    // SAFETY: it writes a pointer and a size.
    unsafe { calls::cuLinkComplete(linker, &mut cubin, &mut size) }.result()?;
    // SAFETY: the linker owns that many bytes until it is destroyed.
    Ok(unsafe { std::slice::from_raw_parts(cubin.cast(), size) }.to_vec())
}
