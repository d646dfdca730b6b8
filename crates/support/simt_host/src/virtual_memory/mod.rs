//! Virtual memory management: addresses, physical memory and access rights, each by itself.
//!
//! An ordinary allocation is all three at once. Taken apart, they give a buffer that grows without
//! moving, lies on several devices, is shared with other processes, or is compressed.
//!
//! ```
//! # if cfg!(not(target_os = "linux")) { return Ok(()) }
//! use cust::prelude::*;
//! use simt_host::virtual_memory::{PhysicalMemory, Properties, VirtualBuffer};
//! use simt_host::{Gpu, Target};
//!
//! let gpu = Gpu::open(Target::cpu())?;
//! let properties = Properties::on(&gpu)?;
//! let piece = properties.granularity()?;
//!
//! let mut bytes = VirtualBuffer::<u8>::reserve(&gpu, 100 * piece)?;
//! bytes.map(PhysicalMemory::new(properties, piece)?)?;
//! bytes.grant_access(&gpu)?;
//! bytes.resize(3)?;
//! bytes.copy_from(&[1, 2, 3])?;
//!
//! // It grows where it is, with no copy.
//! bytes.map(PhysicalMemory::new(properties, piece)?)?;
//! bytes.resize(2 * piece)?;
//! assert_eq!(bytes.as_host_vec()?[..3], [1, 2, 3]);
//! # Ok::<(), simt_host::Error>(())
//! ```

mod buffer;
mod physical;

pub use buffer::VirtualBuffer;
pub use physical::{PhysicalMemory, Properties};
