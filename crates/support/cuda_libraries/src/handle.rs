//! A library's objects, and the GPU and the stream that they work on.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr;

use cuda_loader::calls;
use cuda_toolkit::{LoadError, Release};
use cust::CudaApiVersion;
use cust::stream::Stream;
use simt_host::foreign::Call;
use simt_host::{Error, ErrorKind, Gpu, Result};

use crate::Library;
use crate::error::require;
use crate::ffi::cudaStream_t;

/// A handle, a plan or a descriptor, which is destroyed when dropped.
pub(crate) struct Owned<H: Copy> {
    raw: H,
    destroy: unsafe fn(H) -> Result<()>,
}

impl<H: Copy> Owned<H> {
    /// # Safety
    ///
    /// If `create` succeeds it has written an object, which `destroy` destroys.
    pub(crate) unsafe fn new(
        create: impl FnOnce(*mut H) -> Result<()>,
        destroy: unsafe fn(H) -> Result<()>,
    ) -> Result<Self> {
        let mut raw = MaybeUninit::zeroed();
        create(raw.as_mut_ptr())?;
        // SAFETY: the caller's promise.
        Ok(Self { raw: unsafe { raw.assume_init() }, destroy })
    }

    pub(crate) fn raw(&self) -> H {
        self.raw
    }
}

impl<H: Copy> Drop for Owned<H> {
    fn drop(&mut self) {
        // SAFETY: the promise made to `new`. A scope borrows the owner until its work has ended.
        let _ = unsafe { (self.destroy)(self.raw) };
    }
}

/// The GPU that a handle was made on, and the stream that it was last given. Each handle has its own.
pub(crate) struct Placement {
    library: Library,
    context: calls::Handle,
    stream: Cell<Option<cudaStream_t>>,
}

impl Placement {
    /// Loads `library` for `gpu`, which must be current. It comes before any call of that library.
    pub(crate) fn on(gpu: &Gpu, library: Library) -> Result<Self> {
        if gpu.is_cpu() {
            let problem = format!("{library} runs only on a GPU, and this is the CPU device");
            return Err(Error::new(ErrorKind::Unsupported, problem));
        }
        let context = gpu.context().as_raw().cast();
        let placement = Self { library, context, stream: Cell::new(None) };
        placement.require_current()?;
        let driver_major = CudaApiVersion::get()?.major().unsigned_abs();
        library.load(Release::newest_for(driver_major, gpu.sm())).map_err(not_loaded)?;
        Ok(placement)
    }

    /// A library works on whichever device is current, and its handle is good for only one.
    #[inline(always)]
    pub(crate) fn require_current(&self) -> Result<()> {
        let mut current = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuCtxGetCurrent(&mut current) }.result()?;
        require!(
            current == self.context,
            "this handle of {} is for a GPU that is not current", self.library;
            fix "call that GPU's `make_current` on this thread"
        );
        Ok(())
    }

    /// Makes the GPU current again, after a call that has worked on several.
    pub(crate) fn make_current(&self) -> Result<()> {
        // SAFETY: it is a `Gpu`'s context, which is never released.
        Ok(unsafe { calls::cuCtxSetCurrent(self.context) }.result()?)
    }

    /// Queues `call`, which `submit` makes. If the handle's last call went to another stream,
    /// `set_stream` is called first.
    #[inline(always)]
    pub(crate) fn queue<'scope>(
        &self,
        call: Call<'scope, '_>,
        stream: &'scope Stream,
        set_stream: impl FnOnce(cudaStream_t) -> Result<()>,
        submit: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        self.require_current()?;
        let raw = cudaStream_t(stream.as_inner().cast());
        if self.stream.get() != Some(raw) {
            // The driver refuses a stream of the CPU device here, which the library would crash on.
            let mut status = 0;
            // SAFETY: it writes one integer.
            unsafe { calls::cuStreamIsCapturing(raw.0, &mut status) }.result()?;
            set_stream(raw)?;
            self.stream.set(Some(raw));
        }
        call.queue(stream, submit)
    }
}

/// A missing library is no fault of the program's or the machine's. A damaged one is.
fn not_loaded(error: LoadError) -> Error {
    let is_missing = matches!(error, LoadError::Missing(..));
    let kind = if is_missing { ErrorKind::Unsupported } else { ErrorKind::Library };
    let fix = error.fix();
    Error::new(kind, error).with_fix(fix)
}

#[test]
fn a_missing_library_is_unsupported_and_names_its_command() {
    let missing = LoadError::Missing(Library::Npp, Release::NEWEST);
    let error = not_loaded(missing.clone());
    assert_eq!((error.kind(), error.cause_as()), (ErrorKind::Unsupported, Some(&missing)));
    assert!(error.fixes()[0].contains("`cargo xtask setup --libraries npp`"));
}
