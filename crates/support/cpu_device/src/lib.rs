//! A CUDA driver whose devices are this computer's cores.
//!
//! It sits under cust in the place of NVIDIA's driver, so host code is the same on both. Kernels are
//! the same source too, compiled for the host and run by `simt_executor`.
//!
//! ```
//! use cuda_loader::calls;
//!
//! let mut config = cpu_device::Config::default();
//! config.devices = 2;
//! let driver = cpu_device::install(config).expect("no driver call has been made yet");
//!
//! let mut count = 0;
//! // SAFETY: the pointer is valid.
//! unsafe { calls::cuDeviceGetCount(&mut count) }.result()?;
//! assert_eq!((count, driver.fault()), (2, None));
//! # Ok::<(), cuda_loader::DriverError>(())
//! ```

mod allocation;
mod array;
mod blame;
mod callback;
mod context;
mod damage;
mod device;
mod driver;
mod event;
mod function;
mod graph;
mod graph_memory;
mod handles;
mod ipc;
mod launch;
mod managed;
mod memory_file;
mod operation;
mod pages;
mod physical;
mod pinned;
mod pool;
mod profile;
mod queue;
mod races;
mod rows;
mod shareable;
mod shared_file;
mod stream;
mod system;
mod texture;
mod transfer;
mod virtual_memory;

use std::sync::OnceLock;

pub use profile::Profile;
pub use simt_executor::{Counts, LineCounts};
pub use system::{Config, CpuDriver};

static INSTALLED: OnceLock<&'static CpuDriver> = OnceLock::new();

/// Makes the CPU device the driver of this process, unless a call has already gone to another.
pub fn install(config: Config) -> Option<&'static CpuDriver> {
    let driver = Box::leak(Box::new(CpuDriver::new(config)));
    cuda_loader::install(driver).then(|| *INSTALLED.get_or_init(|| driver))
}

/// The driver that [`install`] made, if it did.
pub fn installed() -> Option<&'static CpuDriver> {
    INSTALLED.get().copied()
}
