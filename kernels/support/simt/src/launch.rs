//! A kernel as a value, and launching it from another kernel.

use core::marker::PhantomData;

#[cfg(not(target_os = "cuda"))]
use {crate::identity::Identity, simt_executor::Geometry};

use crate::{DeviceStream, Dim3, LaunchConfig, LaunchError, Params};

/// A kernel's entry.
#[cfg(target_os = "cuda")]
pub type Code = *const ();
/// A kernel's entry, with what the CPU device needs to know of it.
#[cfg(not(target_os = "cuda"))]
pub type Code = &'static Native;

/// What the host knows of a kernel.
#[cfg(not(target_os = "cuda"))]
pub struct Native {
    /// The kernel as the CPU device runs it.
    pub on_cpu: simt_executor::Kernel,
    /// What its GPU code must match.
    pub identity: Identity,
    /// Whether it is an `unsafe fn`.
    pub is_unsafe: bool,
}

/// A kernel that takes the tuple `P`. Calling the name of a `#[kernel]` gives one.
#[derive(Clone, Copy)]
pub struct Kernel<P> {
    code: Code,
    parameters: PhantomData<fn(P)>,
}

impl<P: Params> Kernel<P> {
    /// Launches a child grid from a kernel: dynamic parallelism. The host uses `simt_host::Function`.
    ///
    /// The child sees what this thread has written. The parent cannot wait for it, but counts as
    /// finished only once it is. Children of one block run one after another. The sample's entry must
    /// declare the `CDP` dependency.
    ///
    /// # Safety
    ///
    /// The memory behind the arguments outlives the child, and nothing writes a read-only argument
    /// meanwhile.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn launch(self, config: LaunchConfig, arguments: P) -> Result<(), LaunchError> {
        // SAFETY: the caller's promise.
        unsafe { self.launch_in(&DeviceStream::BLOCK, config, arguments) }
    }

    /// Like [`launch`](Self::launch), in another stream than the block's own.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn launch_in(
        self,
        stream: &DeviceStream,
        config: LaunchConfig,
        arguments: P,
    ) -> Result<(), LaunchError> {
        let LaunchConfig { grid, block, shared_bytes } = config;
        let code = cfg_select! {
            target_os = "cuda" => {{
                unsafe extern "C" {
                    fn __cudaCDP2GetParameterBufferV2(kernel: *const u8, grid: Dim3, block: Dim3, shared_bytes: u32) -> *mut u8;
                    fn __cudaCDP2LaunchDeviceV2(buffer: *mut u8, stream: usize) -> u32;
                    safe fn __cudaCDP2GetLastError() -> u32;
                }
                // SAFETY: `code` is the address of a kernel.
                let buffer = unsafe { __cudaCDP2GetParameterBufferV2(self.code.cast(), grid, block, shared_bytes) };
                if buffer.is_null() {
                    let code = __cudaCDP2GetLastError();
                    return Err(if code == 0 { LaunchError::TOO_MANY_PENDING } else { LaunchError(code) });
                }
                // SAFETY: the runtime has sized and aligned the buffer for this kernel's parameters.
                unsafe { arguments.pack(buffer) };
                // SAFETY: the buffer is filled, and the stream is alive.
                unsafe { __cudaCDP2LaunchDeviceV2(buffer, stream.0) }
            }}
            _ => {{
                let array = |Dim3 { x, y, z }| [x, y, z];
                let geometry = Geometry { grid: array(grid), block: array(block), shared_bytes: shared_bytes as usize };
                let child = simt_executor::Launch { kernel: &self.code.on_cpu, geometry, parameters: arguments.packed(), cooperative: false };
                // SAFETY: `P` is the kernel's parameter list, and the caller vouches for the memory.
                unsafe { simt_executor::thread::launch(child, stream.lane()) }.map_or_else(|error| error as u32, |()| 0)
            }}
        };
        LaunchError::check(code)
    }
}

#[cfg(not(target_os = "cuda"))]
impl<P> Kernel<P> {
    /// The name of the kernel's PTX entry.
    pub fn name(&self) -> &'static str {
        self.code.on_cpu.name
    }

    /// The kernel as the CPU device runs it.
    #[doc(hidden)]
    pub fn native(&self) -> &'static simt_executor::Kernel {
        &self.code.on_cpu
    }

    #[doc(hidden)]
    pub fn code(&self) -> Code {
        self.code
    }
}

/// # Safety
///
/// `code` is a kernel that takes `P`.
#[inline(always)]
pub unsafe fn kernel<P>(code: Code) -> Kernel<P> {
    Kernel { code, parameters: PhantomData }
}

/// A launch bound of 0 stands for none.
#[cfg(not(target_os = "cuda"))]
pub const fn native<P: Params>(
    name: &'static str,
    entry: Option<unsafe fn(*const u8)>,
    shared_bytes: usize,
    max_threads: u32,
    stack_bytes: usize,
    min_sm: u32,
) -> simt_executor::Kernel {
    assert!(
        shared_bytes <= Geometry::DEFAULT_SHARED_BYTES,
        "shared arrays total over 48 KiB: use `shared::dynamic`"
    );
    assert!(max_threads <= Geometry::MAX_THREADS, "a block has at most 1024 threads");
    assert!(stack_bytes <= 512 << 10, "a thread has at most 512 KiB of stack");
    simt_executor::Kernel {
        name,
        entry,
        layout: P::layout,
        // SAFETY: whoever calls `extents` gives a buffer packed for this kernel.
        extents: |packed| unsafe { P::unpack(packed) }.extents(),
        shared_bytes,
        max_threads: if max_threads == 0 { Geometry::MAX_THREADS } else { max_threads },
        min_sm,
    }
}
