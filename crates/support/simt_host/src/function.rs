//! Launches whose arguments the compiler checks against the kernel's parameters.

use std::ptr;
use std::sync::Once;

use cuda_loader::calls::{cuFuncSetAttribute, cuLaunchCooperativeKernel, cuLaunchKernel};
use cuda_loader::layouts::KernelNode;
use cust::device::{Device, DeviceAttribute};
use cust::function::FunctionAttribute;
use cust::stream::Stream;
use simt::{Kernel, LaunchConfig, Params};
use smallvec::SmallVec;

use crate::backend::Backend;
use crate::error::{Result, ensure};
use crate::limits::{self, MAX_DYNAMIC_SHARED_BYTES};
use crate::{Args, Attribute, Error, ErrorKind, scope};

/// A kernel has at most twelve parameters, and each travels in at most two parts.
const MOST_PARTS: usize = 24;

/// A loaded kernel that takes the tuple `P`. It comes from [`Module::kernel`](crate::Module::kernel).
///
/// ```
/// # use cust::prelude::*;
/// # use simt_host::{LaunchConfig, Module, Result};
/// # use simt::{View, ViewMut, kernel};
/// #[kernel]
/// fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(module: &Module, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let mut a = DeviceBuffer::<f32>::zeroed(1)?;
/// # let mut b = DeviceBuffer::<f32>::zeroed(1)?;
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// module.kernel(scale)?.run(config, stream, (&a, 2.0f32, &mut b))
/// # }
/// ```
///
/// None of these compiles. A buffer of another type:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use simt_host::{LaunchConfig, Module, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(module: &Module, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let mut a = DeviceBuffer::<f32>::zeroed(1)?;
/// # let mut b = DeviceBuffer::<f32>::zeroed(1)?;
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// module.kernel(scale)?.run(config, stream, (&integers, 2.0f32, &mut b))
/// # }
/// ```
///
/// A number of another type:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use simt_host::{LaunchConfig, Module, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(module: &Module, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let mut a = DeviceBuffer::<f32>::zeroed(1)?;
/// # let mut b = DeviceBuffer::<f32>::zeroed(1)?;
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// module.kernel(scale)?.run(config, stream, (&a, 2.0f64, &mut b))
/// # }
/// ```
///
/// A shared borrow of a buffer that the kernel writes:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use simt_host::{LaunchConfig, Module, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(module: &Module, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let mut a = DeviceBuffer::<f32>::zeroed(1)?;
/// # let mut b = DeviceBuffer::<f32>::zeroed(1)?;
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// module.kernel(scale)?.run(config, stream, (&a, 2.0f32, &b))
/// # }
/// ```
///
/// Too few arguments, or too many:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use simt_host::{LaunchConfig, Module, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(module: &Module, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let mut a = DeviceBuffer::<f32>::zeroed(1)?;
/// # let mut b = DeviceBuffer::<f32>::zeroed(1)?;
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// module.kernel(scale)?.run(config, stream, (&a, &mut b))
/// # }
/// ```
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use simt_host::{LaunchConfig, Module, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(module: &Module, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let mut a = DeviceBuffer::<f32>::zeroed(1)?;
/// # let mut b = DeviceBuffer::<f32>::zeroed(1)?;
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// module.kernel(scale)?.run(config, stream, (&a, 2.0f32, &mut b, 1u32))
/// # }
/// ```
pub struct Function<'gpu, P> {
    function: cust::function::Function<'gpu>,
    pub(crate) kernel: Kernel<P>,
    /// The size of the arguments, once they are packed.
    packed_bytes: usize,
    device: Device,
    backend: Backend,
    on_launch: Option<&'gpu (dyn Fn(&'static str) + Send + Sync)>,
    first_launch: Once,
}

/// How a launch's blocks are scheduled.
#[derive(Clone, Copy)]
pub(crate) enum Residency {
    /// They start as others end.
    InTurns,
    /// All are resident at once, as in a cooperative launch.
    Together,
}

impl<'gpu, P: Params> Function<'gpu, P> {
    pub(crate) fn new(
        function: cust::function::Function<'gpu>,
        kernel: Kernel<P>,
        device: Device,
        backend: Backend,
    ) -> Self {
        let packed_bytes = P::layout().last().map_or(0, |last| last.end);
        Self {
            function,
            kernel,
            packed_bytes,
            device,
            backend,
            on_launch: None,
            first_launch: Once::new(),
        }
    }

    /// Finds a kernel in a module that the program has made by itself, as with a [`Linker`](crate::Linker).
    ///
    /// # Safety
    ///
    /// The module is on the current device, and its function of that name was compiled from `kernel`.
    pub unsafe fn find_in(
        module: &'gpu cust::module::Module,
        kernel: fn() -> Kernel<P>,
    ) -> Result<Self> {
        let function = module.get_function(kernel().name())?;
        let device = cust::context::CurrentContext::get_device()?;
        Ok(Self::new(function, kernel(), device, Backend::current()))
    }

    /// Has `observer` called with the kernel's name after its first launch.
    #[doc(hidden)]
    #[must_use]
    pub fn observed(self, observer: &'gpu (dyn Fn(&'static str) + Send + Sync)) -> Self {
        Self { on_launch: Some(observer), ..self }
    }

    /// Launches the kernel in `stream`, and waits for it. To go on meanwhile, use a [`scope`].
    ///
    /// `arguments` is a tuple: `&buffer` for a `View`, `&mut buffer` for a `ViewMut`, and the value
    /// itself for anything else. A buffer is a `DeviceBuffer`, a `DeviceSlice`, a `UnifiedBuffer`, or a
    /// `LockedBuffer` or [`Registered`](crate::Registered), which the kernel reaches across the bus.
    pub fn run(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        scope(|scope| scope.launch(self, config, stream, arguments))
    }

    /// Like [`run`](Self::run), with all blocks resident at once, so that the kernel may call
    /// `grid::sync`. More blocks than [`resident_blocks`](Self::resident_blocks) are refused.
    pub fn run_cooperative(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        scope(|scope| scope.launch_cooperative(self, config, stream, arguments))
    }

    /// Queues the kernel in `stream` and returns at once, with nothing to hold the buffers.
    ///
    /// It is for what [`run`](Self::run) and a [`scope`] refuse: a graph's capture, and a kernel that
    /// is an `unsafe fn`.
    ///
    /// # Safety
    ///
    /// The buffers outlive the kernel, and nothing writes a read-only one while it runs. The host
    /// leaves one that it can reach alone until it has waited for the kernel, except for
    /// atomics where the kernel's are [system-wide](simt::View::system_wide). If the kernel is an
    /// `unsafe fn`, its own contract is kept too.
    pub unsafe fn launch(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(config, stream, &arguments.into_params(), Residency::InTurns) }
    }

    /// Like [`launch`](Self::launch), with all blocks resident at once.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    pub unsafe fn launch_cooperative(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(config, stream, &arguments.into_params(), Residency::Together) }
    }

    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    pub(crate) unsafe fn start(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        parameters: &P,
        residency: Residency,
    ) -> Result<()> {
        // SAFETY: `P` is the kernel's parameter list, and the caller vouches for the buffers.
        self.describe(config, parameters, |launch| unsafe { submit(launch, stream, residency) })
    }

    /// Hands a launch, in the driver's terms, to `submit`, which queues it or makes a node of it.
    pub(crate) fn describe<R>(
        &self,
        config: LaunchConfig,
        parameters: &P,
        submit: impl FnOnce(&KernelNode) -> Result<R>,
    ) -> Result<R> {
        let name = self.kernel.name();
        ensure!(
            self.backend.is_current(),
            "kernel `{name}` was loaded on another device than this thread's current one";
            fix "call `make_current` on its `Gpu` first"
        );
        if let Some(problem) = parameters.first_problem() {
            let error = Error::new(ErrorKind::InvalidArgument, problem);
            return Err(error.during(format!("launching `{name}`")));
        }
        let mut room: SmallVec<[u8; 256]> = SmallVec::with_capacity(self.packed_bytes);
        let mut pointers = [ptr::null_mut(); MOST_PARTS];
        let mut count = 0;
        let found = |part: *const u8| {
            pointers[count] = part.cast_mut().cast();
            count += 1;
        };
        // SAFETY: there is room for all the parts. The driver only reads them.
        unsafe { parameters.locate(room.as_mut_ptr(), found) };
        let launch = KernelNode {
            function: self.function.to_raw().cast(),
            grid: [config.grid.x, config.grid.y, config.grid.z],
            block: [config.block.x, config.block.y, config.block.z],
            shared_bytes: config.shared_bytes,
            parameters: pointers.as_mut_ptr(),
            extra: ptr::null_mut(),
        };
        let result = submit(&launch).map_err(|error| self.during_launch(error, &launch))?;
        if let Some(observer) = self.on_launch {
            self.first_launch.call_once(|| observer(name));
        }
        Ok(result)
    }

    fn during_launch(&self, error: Error, launch: &KernelNode) -> Error {
        let resident = |threads| self.resident_blocks(threads, launch.shared_bytes);
        let limit = error.driver_error().and_then(|refusal| {
            // Failing to explain must not hide the refusal.
            limits::passed_by(launch, self.device, refusal.code(), resident).ok().flatten()
        });
        let name = self.kernel.name();
        let [gx, gy, gz] = launch.grid;
        let [x, y, z] = launch.block;
        let action =
            format!("launching `{name}` with {gx}×{gy}×{gz} blocks of {x}×{y}×{z} threads");
        limit.into_iter().chain([action]).fold(error, Error::during)
    }

    /// How many blocks of this size the whole device holds at once, by the occupancy calculator.
    pub fn resident_blocks(&self, threads: u32, shared_bytes: u32) -> Result<u32> {
        let each = self
            .function
            .max_active_blocks_per_multiprocessor(threads.into(), shared_bytes as usize)?;
        Ok(each * self.device.get_attribute(DeviceAttribute::MultiprocessorCount)? as u32)
    }

    /// Opts in to as much dynamic shared memory as the device gives a block, and returns that size.
    ///
    /// Without this a block gets 48 KiB on every card. With it, from 64 to 227 KiB, so a tuned kernel
    /// should pick its tile from the answer.
    pub fn allow_most_shared_bytes(&self) -> Result<u32> {
        let limit = Attribute::MaxSharedMemoryPerBlockOptIn.of(self.device)?;
        let bytes =
            limit - self.function.get_attribute(FunctionAttribute::SharedMemorySizeBytes)?;
        // SAFETY: the function's module is still loaded.
        unsafe {
            cuFuncSetAttribute(self.function.to_raw().cast(), MAX_DYNAMIC_SHARED_BYTES, bytes)
        }
        .result()?;
        Ok(bytes as u32)
    }

    /// cust's handle of the kernel, for its attributes and occupancy calls.
    pub fn raw(&self) -> &cust::function::Function<'gpu> {
        &self.function
    }

    /// The same handle, to set the kernel's preferences.
    pub fn raw_mut(&mut self) -> &mut cust::function::Function<'gpu> {
        &mut self.function
    }
}

/// Queues a launch.
///
/// # Safety
///
/// `launch` has the parameters that its function takes, and their buffers are as [`Function::launch`] asks.
unsafe fn submit(launch: &KernelNode, stream: &Stream, residency: Residency) -> Result<()> {
    let KernelNode { function, shared_bytes: shared, parameters: args, extra, .. } = *launch;
    let [gx, gy, gz] = launch.grid;
    let [x, y, z] = launch.block;
    let stream = stream.as_inner().cast();
    // SAFETY: the caller's promise, and the driver copies the values before it returns.
    let status = unsafe {
        match residency {
            Residency::InTurns => {
                cuLaunchKernel(function, gx, gy, gz, x, y, z, shared, stream, args, extra)
            }
            Residency::Together => {
                cuLaunchCooperativeKernel(function, gx, gy, gz, x, y, z, shared, stream, args)
            }
        }
    };
    Ok(status.result()?)
}
