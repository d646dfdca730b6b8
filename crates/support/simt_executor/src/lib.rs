//! Runs a kernel that was compiled for the host, with a GPU's execution model.
//!
//! The crate has two faces. [`Machine`] is what a driver sees: memory, and grids to run. [`thread`]
//! is what a running kernel sees, through `simt`.
//!
//! Blocks run in parallel on the cores. The threads of one block take turns on one core, and each
//! runs until it must wait for another, so a kernel with no barrier pays for no stack switch.
//!
//! ```
//! use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
//! use simt_executor::{Geometry, Kernel, Launch, Machine, thread};
//!
//! static THREADS: AtomicU32 = AtomicU32::new(0);
//! static COUNT: Kernel = Kernel::without_parameters("count", |_| {
//!     thread::run_each(|| {
//!         THREADS.fetch_add(1, Relaxed);
//!     })
//! });
//!
//! let geometry = Geometry { grid: [3, 1, 1], block: [8, 4, 1], shared_bytes: 0 };
//! let launch = Launch { kernel: &COUNT, geometry, parameters: Vec::new(), cooperative: false };
//! // SAFETY: the kernel has no parameters to get wrong.
//! unsafe { Machine::new(1 << 20, false).run(launch) }?;
//! assert_eq!(THREADS.load(Relaxed), 96);
//! # Ok::<(), simt_executor::Fault>(())
//! ```

mod backlog;
mod bitmap;
mod block;
mod checker;
mod counters;
mod current;
mod family;
mod fault;
mod footprint;
mod grid;
mod launch;
mod machine;
mod memory;
mod order;
mod overflow;
mod pages;
mod running;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod segfault;
mod shadow;
mod stacks;
pub mod texture;
mod texture_table;
pub mod thread;
mod warp;
mod watch;

pub use counters::{Counts, LineCounts, Totals};
pub use fault::{Fault, FaultKind, Place};
pub use footprint::{Buffer, Clash, Footprint, Touch};
pub use launch::{Extent, Geometry, Kernel, Lane, Launch, LaunchError, Settings};
pub use machine::{Machine, Trace};
pub use memory::{Allocation, Lease, Memory, MemoryError, Origin, POISON, page_bytes};
pub use shadow::Access;
pub use warp::{Collective, Shuffle};

/// A position in a kernel's source.
type Site = &'static std::panic::Location<'static>;
