//! Defines the `cu*` symbols that cust links against, and sends each call to a [`Driver`].
//!
//! By default that is the system's driver, loaded on first use, so a binary builds with no CUDA
//! toolkit and starts with no GPU. Another can be [`install`]ed before the first call, or
//! [bound to one thread](bind_thread) at any time.
//!
//! ```
//! use cuda_loader::{Outcome, calls};
//!
//! struct Museum;
//! impl calls::Kernels for Museum {}
//! impl calls::Memory for Museum {}
//! impl calls::Textures for Museum {}
//! impl calls::Streams for Museum {}
//! impl calls::Graphs for Museum {}
//! impl calls::Devices for Museum {
//!     unsafe fn cuDriverGetVersion(&self, version: *mut i32) -> Outcome {
//!         // SAFETY: the caller gives somewhere to write.
//!         Ok(unsafe { version.write(2030) })
//!     }
//! }
//!
//! assert!(cuda_loader::install(&Museum));
//! let mut version = 0;
//! // SAFETY: the pointer is valid.
//! unsafe { calls::cuDriverGetVersion(&mut version) }.result()?;
//! assert_eq!(version, 2030);
//!
//! // SAFETY: it takes no pointer.
//! assert!(unsafe { calls::cuInit(0) }.result().unwrap_err().is_missing());
//! # Ok::<(), cuda_loader::DriverError>(())
//! ```

pub mod calls;
mod error;
#[cfg(test)]
mod header;
mod inventory;
pub mod layouts;
mod library;
mod pointers;
mod status;

pub use calls::Driver;
pub use calls::installed::{bind_thread, install, system_driver};
pub use error::{Code, DriverError, Outcome, Refusal};
pub use inventory::{Card, Inventory, Unavailable};
pub use pointers::emulated_handle;
pub use status::{Status, failures, last_failure};
