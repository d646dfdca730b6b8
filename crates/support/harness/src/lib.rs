//! What every sample shares: the flags, the choice of device, checks and the report.
//!
//! Samples use cust for buffers and streams, and `simt_host` for launches and all that cust lacks.
//!
//! ```
//! use cust::prelude::*;
//! use harness::{Gpu, LaunchConfig, Report, Result};
//! use simt::{ViewMut, kernel, thread};
//!
//! #[kernel]
//! fn squares(out: ViewMut<u32>) {
//!     let i = thread::index_1d();
//!     if i < out.len() {
//!         out.set(i, (i * i) as u32);
//!     }
//! }
//!
//! fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
//!     let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//!     let mut out = harness::poisoned::<u32>(1000)?;
//!     gpu.kernel(squares)?.run(LaunchConfig::covering(1000, 256), &stream, (&mut out,))?;
//!     report.check_each("squares", &out.as_host_vec()?, |i| (i as u32).pow(2));
//!     Ok(())
//! }
//!
//! // A sample's `main` is `harness::sample!().run(run)`.
//! let exit = harness::Sample::cpu_only("squares").run(run);
//! assert_eq!(exit, std::process::ExitCode::SUCCESS);
//! ```

mod check_testing;
mod cli;
mod comparison;
mod count;
mod diversion;
mod embedded;
mod facts;
mod failure;
mod files;
mod forwarded;
mod gpu;
#[cfg(unix)]
mod interruption;
mod launches;
mod memory;
mod output;
mod profile;
mod report;
mod sample;
mod selection;
mod spelling;
mod stand_in;
mod steps;
pub mod testing;
mod timeline;
mod usage;

pub use anyhow::Result;
pub use count::{count, number, whole_warps};
pub use failure::Waived;
pub use files::{OutputFile, quoted, read_file, write_file};
pub use forwarded::device::{Attribute, Linker, Timer, on_completion, raise_limit, require_driver};
pub use forwarded::function::Function;
pub use forwarded::memory::{
    MemoryPool, PersistingCache, Registered, WriteCombined, poison, poisoned, tensor_map,
};
pub use forwarded::{graph, ipc, peer, texture};
pub use gpu::Gpu;
pub use launches::reserve_launches;
pub use report::{Report, Unit};
pub use sample::Sample;
pub use simt_host::{Arg, Args, DriverError, LaunchConfig, Linked, poison_value};
pub use stand_in::LastLine;
pub use timeline::Timeline;

/// A generator of random inputs. The same `seed` gives the same numbers on every run and machine.
pub fn rng(seed: u64) -> impl rand::Rng {
    <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(seed)
}

/// What generated code names. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    pub use simt_host::__private::{Declared, GpuCode, Image};

    pub use crate::embedded::Embedded;
}
