//! Launches whose arguments the compiler checks against the kernel's parameters.

use std::ffi::c_void;
use std::marker::PhantomData;

use anyhow::{Context, Result};
use cuda_loader::calls;
use cust::device::DeviceAttribute;
use cust::memory::{DeviceBuffer, DeviceSlice, LockedBuffer, UnifiedBuffer};
use cust::stream::Stream;
use simt::{Dim3, Element, LaunchConfig, Params, View, ViewMut};

use crate::{Attribute, Gpu};

/// A loaded kernel that takes the tuple `P`. It comes from [`Gpu::kernel`].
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
    gpu: &'gpu Gpu,
    parameters: PhantomData<fn(P)>,
}

impl<'gpu, P: Params> Function<'gpu, P> {
    pub(crate) fn new(
        function: cust::function::Function<'gpu>,
        name: &'static str,
        gpu: &'gpu Gpu,
    ) -> Self {
        Self { function, name, gpu, parameters: PhantomData }
    }

    /// Queues the kernel in `stream` and returns at once.
    ///
    /// `arguments` is a tuple: `&buffer` for a `View`, `&mut buffer` for a `ViewMut`, and the value
    /// itself for anything else. A buffer is a `DeviceBuffer`, a `DeviceSlice`, a `UnifiedBuffer` or a
    /// `LockedBuffer`, which the kernel reaches across the bus.
    ///
    /// # Safety
    ///
    /// The buffers outlive the kernel, and nothing writes a read-only one while it runs. The host
    /// leaves a `UnifiedBuffer` or a `LockedBuffer` alone until it has waited for the kernel.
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
        // SAFETY: the caller keeps the buffers alive.
        let mut packed = unsafe { arguments.into_params() }.packed();
        let start = packed.as_mut_ptr();
        let mut pointers: Vec<*mut c_void> =
            P::layout().iter().map(|part| start.wrapping_add(part.start).cast()).collect();
        let LaunchConfig {
            grid: Dim3 { x: gx, y: gy, z: gz },
            block: Dim3 { x, y, z },
            shared_bytes,
            ..
        } = config;
        let (function, stream, pointers) =
            (self.function.to_raw().cast(), stream.as_inner().cast(), pointers.as_mut_ptr());
        // SAFETY: `P` is the kernel's parameter list, and the driver copies the values before it returns.
        let status = unsafe {
            if cooperative {
                calls::cuLaunchCooperativeKernel(
                    function,
                    gx,
                    gy,
                    gz,
                    x,
                    y,
                    z,
                    shared_bytes,
                    stream,
                    pointers,
                )
            } else {
                calls::cuLaunchKernel(
                    function,
                    gx,
                    gy,
                    gz,
                    x,
                    y,
                    z,
                    shared_bytes,
                    stream,
                    pointers,
                    std::ptr::null_mut(),
                )
            }
        };
        status.result().with_context(|| {
            format!("launching `{}` with {gx}×{gy}×{gz} blocks of {x}×{y}×{z} threads", self.name)
        })?;
        self.gpu.usage.lock().kernels.insert(self.name, None);
        Ok(())
    }

    /// How many blocks of this size the whole device holds at once, by the occupancy calculator.
    pub fn resident_blocks(&self, threads: u32, shared_bytes: u32) -> Result<u32> {
        let each = self
            .function
            .max_active_blocks_per_multiprocessor(threads.into(), shared_bytes as usize)?;
        Ok(each * self.gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)? as u32)
    }

    /// Opts in to as much dynamic shared memory as the device gives a block, and returns that size.
    ///
    /// Without this a block gets 48 KiB on every card. With it, from 64 to 227 KiB, so a tuned kernel
    /// should pick its tile from the answer.
    pub fn allow_most_shared_bytes(&self) -> Result<u32> {
        const DYNAMIC_SHARED_BYTES: u32 = 8;
        let limit = Attribute::MaxSharedMemoryPerBlockOptIn.of(self.gpu.device())?;
        let bytes = limit
            - self
                .function
                .get_attribute(cust::function::FunctionAttribute::SharedMemorySizeBytes)?;
        // SAFETY: the function's module is still loaded.
        unsafe {
            calls::cuFuncSetAttribute(self.function.to_raw().cast(), DYNAMIC_SHARED_BYTES, bytes)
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

/// A host value that can be passed for the kernel parameter `P`.
#[diagnostic::on_unimplemented(
    message = "a kernel parameter of type `{P}` cannot take `{Self}`",
    note = "pass `&buffer` for a `View`, `&mut buffer` for a `ViewMut`, and a value of the same type for anything else"
)]
pub trait Arg<P> {
    /// # Safety
    ///
    /// The result is used only while the memory behind `self` is alive.
    #[doc(hidden)]
    unsafe fn into_param(self) -> P;
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<T> for T {
    unsafe fn into_param(self) -> T {
        self
    }
}

macro_rules! views {
    ($($host:ty => $view:ident, |$buffer:ident| $start:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Element> Arg<$view<T>> for $host {
            unsafe fn into_param(self) -> $view<T> {
                let (len, $buffer) = (self.len(), self);
                // SAFETY: cust's buffers are aligned global memory, and the caller keeps this one alive.
                unsafe { $view::from_raw_parts($start, len) }
            }
        }
    )*};
}

views! {
    &DeviceBuffer<T> => View, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &DeviceSlice<T> => View, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &mut DeviceBuffer<T> => ViewMut, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &mut DeviceSlice<T> => ViewMut, |buffer| buffer.as_device_ptr().as_mut_ptr();
    // With unified addressing, these have the same address on the device as on the host.
    &UnifiedBuffer<T> => View, |buffer| buffer.as_ptr().cast_mut();
    &LockedBuffer<T> => View, |buffer| buffer.as_ptr().cast_mut();
    &mut UnifiedBuffer<T> => ViewMut, |buffer| buffer.as_mut_ptr();
    &mut LockedBuffer<T> => ViewMut, |buffer| buffer.as_mut_ptr();
}

/// A tuple with one [`Arg`] for each parameter in `P`.
#[diagnostic::on_unimplemented(
    message = "the kernel takes `{P}`, and these arguments do not fit",
    note = "pass a tuple with one argument for each parameter; a single one is written `(argument,)`"
)]
pub trait Args<P> {
    /// # Safety
    ///
    /// As for [`Arg::into_param`].
    #[doc(hidden)]
    unsafe fn into_params(self) -> P;
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($A:ident $P:ident $($rest:ident)*) => {
        tuples!(@one $A $P $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($A:ident $P:ident)*) => {
        impl<$($P, $A: Arg<$P>),*> Args<($($P,)*)> for ($($A,)*) {
            #[allow(non_snake_case, unused_unsafe, clippy::unused_unit)]
            unsafe fn into_params(self) -> ($($P,)*) {
                let ($($A,)*) = self;
                // SAFETY: the caller's promise covers each of them.
                unsafe { ($($A.into_param(),)*) }
            }
        }
    };
}

tuples!(A0 P0 A1 P1 A2 P2 A3 P3 A4 P4 A5 P5 A6 P6 A7 P7 A8 P8 A9 P9 A10 P10 A11 P11);
