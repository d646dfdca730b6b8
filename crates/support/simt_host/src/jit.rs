//! Compiles and links PTX while the program runs. cust's linker takes no library and gives no log.

use std::ffi::{CStr, CString, c_void};
use std::ptr;

use cuda_loader::calls::{self, Handle};
use cuda_loader::{Code, DriverError};
use cust::module::Module;

use crate::code::Image;
use crate::error::Result;
use crate::{Error, ErrorKind};

const LOG_BYTES: usize = 16 << 10;

/// The driver's compiler and linker, which makes machine code for the current device.
///
/// ```no_run
/// # fn f(ptx: &str) -> simt_host::Result<()> {
/// let mut linker = simt_host::Linker::new(None)?;
/// linker.add_ptx("kernels", ptx)?;
/// let linked = linker.finish()?;
/// let module = cust::module::Module::from_cubin(&linked.cubin, &[])?;
/// # Ok(()) }
/// ```
pub struct Linker {
    state: Handle,
    /// The driver writes to these for as long as `state` lives, so Rust holds no reference to them.
    buffers: *mut Buffers,
}

struct Buffers {
    info: [u8; LOG_BYTES],
    errors: [u8; LOG_BYTES],
    options: [u32; 6],
    values: [*mut c_void; 6],
}

/// What a [`Linker`] made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Linked {
    /// The machine code, for `Module::from_cubin`.
    pub cubin: Vec<u8>,
    /// What the compiler and the linker said, such as each kernel's registers.
    pub log: String,
}

impl Linker {
    /// A linker with no input. A thread of its kernels gets at most `max_registers`.
    pub fn new(max_registers: Option<u32>) -> Result<Self> {
        // The two logs, each with its size; whether to be verbose; the most registers.
        let options = [3, 4, 5, 6, 12, 0];
        let buffers = Box::into_raw(Box::new(Buffers {
            info: [0; LOG_BYTES],
            errors: [0; LOG_BYTES],
            options,
            values: [ptr::null_mut(); 6],
        }));
        let mut linker = Self { state: ptr::null_mut(), buffers };
        let number = ptr::without_provenance_mut;
        // SAFETY: the buffers are the linker's own, and `drop` frees them after the driver's state.
        let status = unsafe {
            let info = &raw mut (*buffers).info;
            let errors = &raw mut (*buffers).errors;
            let size = number(LOG_BYTES - 1);
            let registers = number(max_registers.unwrap_or(0) as usize);
            (*buffers).values = [info.cast(), size, errors.cast(), size, number(1), registers];
            let options = &raw mut (*buffers).options;
            let values = &raw mut (*buffers).values;
            calls::cuLinkCreate_v2(
                5 + u32::from(max_registers.is_some()),
                options.cast(),
                values.cast(),
                &mut linker.state,
            )
        };
        status.result()?;
        Ok(linker)
    }

    /// Compiles PTX. `name` stands for it in the log, which an error includes.
    pub fn add_ptx(&mut self, name: &str, ptx: &str) -> Result<()> {
        self.add(1, name, CString::new(ptx)?.as_bytes_with_nul())
    }

    /// Adds a static library of device code, such as `libcudadevrt.a`.
    pub fn add_library(&mut self, name: &str, library: &[u8]) -> Result<()> {
        self.add(4, name, library)
    }

    /// Links all that was added.
    pub fn finish(self) -> Result<Linked> {
        let mut start = ptr::null_mut();
        let mut size = 0;
        // SAFETY: it writes a pointer and a size.
        unsafe { calls::cuLinkComplete(self.state, &mut start, &mut size) }
            .result()
            .map_err(|error| self.explain(error))?;
        // SAFETY: the driver's state owns that many bytes until it is destroyed.
        let cubin = unsafe { std::slice::from_raw_parts(start.cast(), size) }.to_vec();
        Ok(Linked { cubin, log: self.log(|buffers| &buffers.info) })
    }

    fn add(&mut self, kind: u32, name: &str, bytes: &[u8]) -> Result<()> {
        let name = CString::new(name)?;
        let data = bytes.as_ptr().cast_mut().cast();
        let none = ptr::null_mut();
        // SAFETY: the driver only reads the bytes, and only during the call.
        let status = unsafe {
            calls::cuLinkAddData_v2(
                self.state,
                kind,
                data,
                bytes.len(),
                name.as_ptr(),
                0,
                none,
                none.cast(),
            )
        };
        status.result().map_err(|error| self.explain(error))
    }

    fn log(&self, which: fn(&Buffers) -> &[u8; LOG_BYTES]) -> String {
        // SAFETY: the driver writes the buffers only during this linker's calls.
        let bytes = which(unsafe { &*self.buffers });
        CStr::from_bytes_until_nul(bytes).unwrap_or_default().to_string_lossy().trim_end().into()
    }

    fn explain(&self, error: DriverError) -> Error {
        let log = self.log(|buffers| &buffers.errors);
        let fix = match error.code() {
            Code::UNSUPPORTED_PTX_VERSION => "update the NVIDIA driver, or build for an older SM",
            _ => {
                "update the NVIDIA driver, or build machine code by setting CUDA_SAMPLES_SM to this GPU's SM"
            }
        };
        let log = if log.is_empty() { "(empty)" } else { &log };
        Error::from(error).with_report(format!("JIT log: {log}")).with_fix(fix)
    }
}

impl Drop for Linker {
    fn drop(&mut self) {
        if !self.state.is_null() {
            // SAFETY: `new` made the state, and nothing refers to it any more.
            let _ = unsafe { calls::cuLinkDestroy(self.state) };
        }
        // SAFETY: `new` made the box, and the driver is done with it.
        drop(unsafe { Box::from_raw(self.buffers) });
    }
}

/// Loads `image` into the current context. PTX that launches kernels is linked with `runtime` first.
pub(crate) fn load(image: &Image, runtime: Option<&[u8]>) -> Result<Module> {
    if image.is_cubin {
        return Ok(Module::from_cubin(image.bytes, &[])?);
    }
    let ptx =
        str::from_utf8(image.bytes).map_err(|error| Error::new(ErrorKind::NoGpuCode, error))?;
    let link = || {
        let mut linker = Linker::new(None)?;
        linker.add_ptx("kernels", ptx)?;
        runtime.map(|runtime| linker.add_library("cudadevrt", runtime)).transpose()?;
        linker.finish()
    };
    if runtime.is_some() {
        return Ok(Module::from_cubin(link()?.cubin, &[])?);
    }
    // The linker refuses a function with more registers than a caller's launch bounds allow.
    if image.is_relocatable
        && let Ok(linked) = link()
    {
        return Ok(Module::from_cubin(linked.cubin, &[])?);
    }
    // Compiling it a second time, through the linker, is only to get the log.
    Module::from_ptx(ptx, &[]).map_err(Error::from).map_err(|error| link().err().unwrap_or(error))
}
