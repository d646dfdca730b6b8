//! What every sample shares: the flags, the choice of device, typed launches and the report.
//!
//! Samples use cust for all that it has. This crate adds what it lacks, one module for each concept.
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
//!     // SAFETY: `out` outlives the kernel, which the download waits for.
//!     unsafe { gpu.kernel(squares)?.launch(LaunchConfig::covering(1000, 256), &stream, (&mut out,))? };
//!     report.check_each("squares", &out.as_host_vec()?, |i| (i as u32).pow(2));
//!     Ok(())
//! }
//!
//! // A sample's `main` is `harness::sample!().run(run)`.
//! let exit = harness::Sample::cpu_only("squares").run(run);
//! assert_eq!(exit, std::process::ExitCode::SUCCESS);
//! ```

mod arguments;
mod attribute;
mod cache;
mod callback;
mod cli;
mod comparison;
mod count;
mod diversion;
mod facts;
mod failure;
mod files;
mod function;
mod gpu;
pub mod graph;
mod image;
pub mod ipc;
mod jit;
mod output;
pub mod peer;
mod poison;
mod pool;
mod registered;
mod report;
mod sample;
mod selection;
mod stack;
mod steps;
mod tensor_map;
pub mod testing;
pub mod texture;
mod timeline;
mod timer;
mod usage;
mod write_combined;

pub use anyhow::Result;
pub use arguments::{Arg, Args};
pub use attribute::{Attribute, raise_limit, require_driver, reserve_launches};
pub use cache::PersistingCache;
pub use callback::on_completion;
pub use count::{count, whole_warps};
pub use cuda_loader::DriverError;
pub use failure::Waived;
pub use files::{read_file, write_file};
pub use function::Function;
pub use gpu::Gpu;
pub use jit::{Linked, Linker};
pub use poison::{poison, poison_value, poisoned};
pub use pool::MemoryPool;
pub use registered::Registered;
pub use report::{Report, Unit};
pub use sample::Sample;
pub use simt::LaunchConfig;
pub use tensor_map::tensor_map;
pub use timeline::Timeline;
pub use timer::Timer;
pub use write_combined::WriteCombined;

/// A generator of random inputs. The same `seed` gives the same numbers on every run and machine.
pub fn rng(seed: u64) -> impl rand::Rng {
    <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(seed)
}

/// What generated code names. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::image::{Embedded, Image};
}
