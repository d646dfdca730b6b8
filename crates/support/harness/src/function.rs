//! Launches whose arguments the compiler checks against the kernel's parameters.

use std::ffi::c_void;
use std::marker::PhantomData;

use anyhow::{Context, Result, bail};
use cuda_loader::calls::{cuFuncSetAttribute, cuLaunchCooperativeKernel, cuLaunchKernel};
use cuda_loader::layouts::KernelNode;
use cust::device::{Device, DeviceAttribute};
use cust::stream::Stream;
use parking_lot::Mutex;
use simt::{Dim3, LaunchConfig, Params};

use crate::usage::Usage;
use crate::{Args, Attribute};

/// A loaded kernel that takes the tuple `P`. It comes from [`Gpu::kernel`](crate::Gpu::kernel).
///
/// ```
/// # use cust::prelude::*;
/// # use harness::{Gpu, LaunchConfig, Result};
/// # use simt::{View, ViewMut, kernel};
/// #[kernel]
/// fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(gpu: &Gpu, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let (mut a, mut b) = (DeviceBuffer::<f32>::zeroed(1)?, DeviceBuffer::<f32>::zeroed(1)?);
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// unsafe { gpu.kernel(scale)?.launch(config, stream, (&a, 2.0f32, &mut b)) }
/// # }
/// ```
///
/// None of these compiles. A buffer of another type:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use harness::{Gpu, LaunchConfig, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(gpu: &Gpu, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let (mut a, mut b) = (DeviceBuffer::<f32>::zeroed(1)?, DeviceBuffer::<f32>::zeroed(1)?);
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// unsafe { gpu.kernel(scale)?.launch(config, stream, (&integers, 2.0f32, &mut b)) }
/// # }
/// ```
///
/// A number of another type:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use harness::{Gpu, LaunchConfig, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(gpu: &Gpu, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let (mut a, mut b) = (DeviceBuffer::<f32>::zeroed(1)?, DeviceBuffer::<f32>::zeroed(1)?);
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// unsafe { gpu.kernel(scale)?.launch(config, stream, (&a, 2.0f64, &mut b)) }
/// # }
/// ```
///
/// A shared borrow of a buffer that the kernel writes:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use harness::{Gpu, LaunchConfig, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(gpu: &Gpu, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let (mut a, mut b) = (DeviceBuffer::<f32>::zeroed(1)?, DeviceBuffer::<f32>::zeroed(1)?);
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// unsafe { gpu.kernel(scale)?.launch(config, stream, (&a, 2.0f32, &b)) }
/// # }
/// ```
///
/// Too few arguments, or too many:
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use harness::{Gpu, LaunchConfig, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(gpu: &Gpu, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let (mut a, mut b) = (DeviceBuffer::<f32>::zeroed(1)?, DeviceBuffer::<f32>::zeroed(1)?);
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// unsafe { gpu.kernel(scale)?.launch(config, stream, (&a, &mut b)) }
/// # }
/// ```
///
/// ```compile_fail,E0277
/// # use cust::prelude::*;
/// # use harness::{Gpu, LaunchConfig, Result};
/// # use simt::{View, ViewMut, kernel};
/// # #[kernel]
/// # fn scale(input: View<f32>, factor: f32, output: ViewMut<f32>) {}
/// # fn f(gpu: &Gpu, config: LaunchConfig, stream: &Stream) -> Result<()> {
/// # let (mut a, mut b) = (DeviceBuffer::<f32>::zeroed(1)?, DeviceBuffer::<f32>::zeroed(1)?);
/// # let integers = DeviceBuffer::<u32>::zeroed(1)?;
/// unsafe { gpu.kernel(scale)?.launch(config, stream, (&a, 2.0f32, &mut b, 1u32)) }
/// # }
/// ```
pub struct Function<'gpu, P> {
    function: cust::function::Function<'gpu>,
    name: &'static str,
    device: Device,
    usage: &'gpu Mutex<Usage>,
    parameters: PhantomData<fn(P)>,
}

impl<'gpu, P: Params> Function<'gpu, P> {
    pub(crate) fn new(
        function: cust::function::Function<'gpu>,
        name: &'static str,
        device: Device,
        usage: &'gpu Mutex<Usage>,
    ) -> Self {
        Self { function, name, device, usage, parameters: PhantomData }
    }

    /// Queues the kernel in `stream` and returns at once.
    ///
    /// `arguments` is a tuple: `&buffer` for a `View`, `&mut buffer` for a `ViewMut`, and the value
    /// itself for anything else. A buffer is a `DeviceBuffer`, a `DeviceSlice`, a `UnifiedBuffer`, or a
    /// `LockedBuffer` or [`Registered`](crate::Registered), which the kernel reaches across the bus.
    ///
    /// # Safety
    ///
    /// The buffers outlive the kernel, and nothing writes a read-only one while it runs. The host
    /// leaves one that it can reach alone until it has waited for the kernel, except for
    /// atomics where the kernel's are [system-wide](simt::View::system_wide).
    pub unsafe fn launch(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(config, stream, arguments, false) }
    }

    /// Like [`launch`](Self::launch), with all blocks resident at once, so that the kernel may call
    /// `grid::sync`. More blocks than [`resident_blocks`](Self::resident_blocks) are refused.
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
        unsafe { self.start(config, stream, arguments, true) }
    }

    unsafe fn start(
        &self,
        config: LaunchConfig,
        stream: &Stream,
        arguments: impl Args<P>,
        cooperative: bool,
    ) -> Result<()> {
        let stream = stream.as_inner().cast();
        self.describe(config, arguments, |launch| {
            let KernelNode { function, shared_bytes: shared, parameters: args, extra, .. } =
                *launch;
            let ([gx, gy, gz], [x, y, z]) = (launch.grid, launch.block);
            // SAFETY: `P` is the kernel's parameter list, the driver copies the values before it
            // returns, and the caller vouches for the buffers.
            let status = unsafe {
                if cooperative {
                    cuLaunchCooperativeKernel(function, gx, gy, gz, x, y, z, shared, stream, args)
                } else {
                    cuLaunchKernel(function, gx, gy, gz, x, y, z, shared, stream, args, extra)
                }
            };
            Ok(status.result()?)
        })
    }

    /// Hands a launch, in the driver's terms, to `submit`, which queues it or makes a node of it.
    pub(crate) fn describe<R>(
        &self,
        config: LaunchConfig,
        arguments: impl Args<P>,
        submit: impl FnOnce(&KernelNode) -> Result<R>,
    ) -> Result<R> {
        // SAFETY: here they are only bytes. Whatever starts the kernel is `unsafe`, and vouches for them.
        let parameters = unsafe { arguments.into_params() };
        if let Some(problem) = parameters.first_problem() {
            bail!("launching `{}`: {problem}", self.name);
        }
        let mut packed = parameters.packed();
        let start = packed.as_mut_ptr();
        let mut pointers: Vec<*mut c_void> =
            P::layout().iter().map(|part| start.wrapping_add(part.start).cast()).collect();
        let [grid @ [gx, gy, gz], block @ [x, y, z]] =
            [config.grid, config.block].map(|Dim3 { x, y, z }| [x, y, z]);
        let launch = KernelNode {
            function: self.function.to_raw().cast(),
            grid,
            block,
            shared_bytes: config.shared_bytes,
            parameters: pointers.as_mut_ptr(),
            extra: std::ptr::null_mut(),
        };
        let result = submit(&launch).with_context(|| {
            format!("launching `{}` with {gx}×{gy}×{gz} blocks of {x}×{y}×{z} threads", self.name)
        })?;
        self.usage.lock().kernels.insert(self.name, None);
        Ok(result)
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
        const DYNAMIC_SHARED_BYTES: u32 = 8;
        let limit = Attribute::MaxSharedMemoryPerBlockOptIn.of(self.device)?;
        let bytes = limit
            - self
                .function
                .get_attribute(cust::function::FunctionAttribute::SharedMemorySizeBytes)?;
        // SAFETY: the function's module is still loaded.
        unsafe { cuFuncSetAttribute(self.function.to_raw().cast(), DYNAMIC_SHARED_BYTES, bytes) }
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
