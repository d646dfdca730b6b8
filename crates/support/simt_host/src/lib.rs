//! The host library: it opens a device, loads kernels and launches them, safely.
//!
//! Buffers, streams and events are [cust]'s. This crate adds what cust lacks. It reads no arguments,
//! prints nothing and never ends the process.
//!
//! ```
//! use cust::prelude::*;
//! use simt::{ViewMut, kernel, thread};
//! use simt_host::{Gpu, GpuCode, LaunchConfig};
//!
//! #[kernel]
//! fn squares(out: ViewMut<u32>) {
//!     let i = thread::index_1d();
//!     if i < out.len() {
//!         out.set(i, (i * i) as u32);
//!     }
//! }
//!
//! // A program's code comes from `embed!`. With none, the CPU device can still run the kernel.
//! let gpu = Gpu::open(simt_host::Target::cpu())?;
//! let squares = gpu.module(GpuCode::CPU_ONLY)?.kernel(squares)?;
//!
//! let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//! let mut out = DeviceBuffer::<u32>::zeroed(1000)?;
//! squares.run(LaunchConfig::covering(1000, 256), &stream, (&mut out,))?;
//! assert_eq!(out.as_host_vec()?[999], 999 * 999);
//! # Ok::<(), simt_host::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | open a GPU or the CPU device | [`Gpu`], [`Target`] |
//! | load a kernel crate | [`embed!`], [`Gpu::module`], [`Module`] |
//! | launch and wait | [`Function::run`] |
//! | queue launches and copies, in any streams | [`scope`] |
//! | test a kernel | [`Gpu::for_test`] |
//! | grow a buffer in place, or spread it over devices | [`virtual_memory`] |
//! | share memory with another process | [`ipc`], [`virtual_memory`], [`MemoryPool`] |
//! | work beside another CUDA library | [`foreign`] |

mod arguments;
mod attach;
mod attribute;
mod backend;
mod cache;
mod callback;
mod code;
mod context;
mod device_runtime;
mod error;
pub mod foreign;
mod function;
mod gpu;
pub mod graph;
pub mod ipc;
mod jit;
mod limits;
mod module;
pub mod peer;
mod poison;
mod pool;
mod registered;
mod scope;
#[cfg(unix)]
mod shareable;
mod stack;
mod target;
mod tensor_map;
pub mod texture;
mod timer;
pub mod virtual_memory;
mod write_combined;

pub use arguments::{Arg, Args};
pub use attach::Attachment;
pub use attribute::{Attribute, raise_limit, require_driver};
pub use cache::PersistingCache;
pub use callback::on_completion;
pub use code::GpuCode;
pub use context::PushedContext;
pub use cpu_device::{Config as CpuConfig, Counts, LineCounts, Profile};
pub use cuda_loader::DriverError;
pub use error::{Error, ErrorKind, Result};
pub use function::Function;
pub use gpu::Gpu;
pub use jit::{Linked, Linker};
pub use module::Module;
pub use poison::{poison, poison_value, poisoned};
pub use pool::{MemoryPool, PoolBuffer};
pub use registered::Registered;
pub use scope::{
    HostSource, HostTarget, Lent, LentHost, LentReadOnly, RecordedEvent, Scope, Scratch, scope,
};
pub use simt::LaunchConfig;
pub use target::Target;
pub use tensor_map::tensor_map;
pub use timer::Timer;
pub use write_combined::WriteCombined;

/// What generated code and `harness` name. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::code::{Declared, GpuCode, Image};
    pub use crate::error::Anyhow;
    pub use crate::module::Observer;
}
