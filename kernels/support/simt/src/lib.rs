//! The device library: what a kernel calls.
//!
//! A kernel is a safe function marked [`kernel`]. It reaches memory through [`View`]s, and learns
//! which thread it is from [`thread`]. Its crate compiles twice: to PTX for a GPU, and to host code
//! for the CPU device. Each primitive here shows both forms side by side.
//!
//! ```
//! use simt::prelude::*;
//!
//! /// Reverses each block's 256 values, through shared memory.
//! #[kernel]
//! pub fn reverse(input: View<f32>, output: ViewMut<f32>) {
//!     let tile = shared_array![f32; 256];
//!     let t = thread::thread_idx_x();
//!     tile.set(t, input.get(thread::index_1d()));
//!     thread::sync_threads();
//!     output.set(thread::index_1d(), tile.get(255 - t));
//! }
//!
//! assert_eq!(reverse().name(), "reverse");
//! ```
//!
//! The `simt_host` crate launches kernels from the host.
#![no_std]
#![cfg_attr(
    target_os = "cuda",
    feature(abi_unadjusted, core_intrinsics, link_llvm_intrinsics, repr_simd)
)]
#![cfg_attr(target_os = "cuda", allow(internal_features))]

#[cfg(not(target_os = "cuda"))]
extern crate std;

#[cfg(target_os = "cuda")]
mod arch;
mod atomic;
mod barrier;
pub mod block;
#[cfg(target_os = "cuda")]
mod builtins;
pub mod clock;
mod complex;
mod composite;
mod condition;
mod config;
mod constant;
mod element;
mod failure;
pub mod float;
pub mod grid;
pub mod group;
pub mod heap;
pub mod hopper;
mod identity;
mod launch;
mod launch_error;
pub mod math;
pub mod mma;
#[cfg(target_os = "cuda")]
mod nvvm;
mod param;
mod pipeline;
mod print;
pub mod random;
pub mod shared;
pub mod simd;
pub mod space;
mod stream;
pub mod texture;
pub mod thread;
mod unroll;
pub mod vector;
mod view;
mod view_nd;
pub mod warp;

pub use atomic::{Atomic, AtomicInteger};
pub use barrier::{Arrival, Barrier};
pub use complex::Complex;
#[cfg(not(target_os = "cuda"))]
pub use composite::FieldArgs;
pub use condition::Condition;
pub use config::{Dim3, LaunchConfig};
pub use constant::ConstantArray;
pub use element::{Element, Vec4};
pub use failure::require;
pub use heap::DevicePtr;
pub use launch::Kernel;
pub use launch_error::LaunchError;
pub use param::{Param, Params};
pub use pipeline::Pipeline;
pub use simt_macros::Element;
pub use stream::DeviceStream;
pub use view::{Index, Shared, View, ViewMut};
pub use view_nd::{View2d, View3d, ViewMut2d, ViewMut3d, ViewNd};

/// Lets a kernel take a struct of up to twelve parameters, such as views.
///
/// The host passes what the struct's function `args` returns, which takes an argument for each
/// field: `Bodies::args(&masses, &mut speeds, 0.01f32)`. A view in a struct gets generic
/// loads, which bypass the read-only cache, so give a tuned kernel its hottest view directly.
///
/// ```
/// use simt::Param;
/// use simt::prelude::*;
///
/// #[derive(Clone, Copy, Param)]
/// pub struct Bodies {
///     pub masses: View<f32>,
///     pub speeds: ViewMut<f32>,
///     pub step: f32,
/// }
///
/// #[kernel]
/// pub fn push(bodies: Bodies, force: f32) {
///     for i in thread::grid_stride(bodies.speeds.len()) {
///         let gain = force / bodies.masses.get(i) * bodies.step;
///         bodies.speeds.set(i, bodies.speeds.get(i) + gain);
///     }
/// }
/// ```
///
/// ---
pub use simt_macros::Param;

/// Makes a function a kernel.
///
/// The name then stands for a function with no arguments that returns the kernel's [`Kernel`], which
/// is what a launch takes. It has at most twelve parameters, each a [`Param`].
///
/// | argument | meaning |
/// |---|---|
/// | `min_sm = 80` or `"90a"` | The kernel is left out of images for older GPUs, and gets one of its own. |
/// | `max_threads = 256` | No block is larger, so the compiler may spend more registers on a thread. |
/// | `min_blocks = 2` | With `max_threads`: leave room for this many blocks on a multiprocessor. |
/// | `cluster = 2` | Neighbouring blocks form [clusters](hopper::cluster) of this many. It needs sm_90. |
/// | `stack = 65536` | Each thread gets this many bytes of stack, for deep recursion. The default is 16 KiB. |
/// | `instances(f32, f64)` | A generic kernel is compiled for these types. Two parameters take tuples. |
/// | `prefix = word` | Its name in the PTX starts with this, so that a macro can declare it several times. |
/// | `gpu_only` | The body is not compiled for the CPU device. |
///
/// A kernel that uses a primitive of a later SM, such as `atomic_add` on `f64`, needs no `min_sm`:
/// the build finds that out.
///
/// ```
/// use simt::math::Float;
/// use simt::prelude::*;
///
/// #[kernel(instances(f32, f64))]
/// fn decay<T: Float>(rate: T, values: ViewMut<T>) {
///     for i in thread::grid_stride(values.len()) {
///         values.set(i, values.get(i) * (-rate).exp());
///     }
/// }
///
/// assert_eq!(decay::<f64>().name(), "decay_f64");
/// ```
///
/// A parameter that is a large table is marked `#[grid_constant]`, and is a reference. The launch
/// passes the table itself, and all threads read that one copy. Without the mark, each thread may make
/// its own. The mark needs sm_70, and so do parameters of over 4 KiB in all. Those can have up to
/// 32,764 bytes, and their crate then needs a driver for CUDA 12.1.
///
/// ```
/// use simt::prelude::*;
///
/// #[kernel]
/// fn translate(#[grid_constant] table: &[u8; 256], text: ViewMut<u8>) {
///     for i in thread::grid_stride(text.len()) {
///         text.set(i, table[usize::from(text.get(i))]);
///     }
/// }
///
/// let _: simt::Kernel<([u8; 256], ViewMut<u8>)> = translate();
/// ```
///
/// A kernel whose `unsafe` blocks trust its arguments is an `unsafe fn`. Safe launches refuse it.
///
/// A thread with no work may `return`, and later barriers do not wait for it. All threads that run
/// to the closing brace must pass the same barriers.
///
/// ---
pub use simt_macros::kernel;

/// What nearly every kernel uses.
pub mod prelude {
    pub use crate::group::Group;
    pub use crate::{DevicePtr, Element, LaunchConfig, Shared, Vec4, View, ViewMut};
    pub use crate::{grid, group, heap, kernel, math, shared, shared_array, thread, unroll, warp};
}

/// What the macros expand to. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    #[cfg(not(target_os = "cuda"))]
    pub use {
        crate::launch::{Native, native},
        bytemuck::{Pod, Zeroable},
        cust_core::DeviceCopy,
        simt_executor::Extent,
        simt_executor::thread::{constant, reached_end, run_each},
        std::string::String,
    };

    pub use crate::composite::Composite;
    #[cfg(target_os = "cuda")]
    pub use crate::heap::boxed::DeviceHeap;
    pub use crate::identity::{Identity, signature, signature_of};
    pub use crate::launch::{Code, kernel};
    pub use crate::param::sealed::Sealed as SealedParam;
    pub use crate::print::print;
    pub use crate::shared::static_view;
    pub use crate::unroll::repeat;

    #[cfg(target_os = "cuda")]
    #[inline(always)]
    pub fn reached_end() {}

    pub const fn element_size<T: crate::Element>() -> usize {
        size_of::<T>()
    }
}
