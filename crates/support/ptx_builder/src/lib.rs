//! Compiles kernel crates to PTX with rustc's own GPU back end.
//!
//! A `build.rs` is one call. A program or a library calls [`build_kernels`], and embeds the result
//! with `simt_host::embed!`. A sample calls [`build_sample`], which also reads its entry, and embeds
//! it with `harness::sample!`. To get at the PTX itself:
//!
//! ```no_run
//! use ptx_builder::{Compiler, PtxBuilder};
//!
//! let compiler = Compiler::prepare("target/gpu/work")?;
//! let ptx = PtxBuilder::new("kernels/introduction/simple_streams").arch("80".parse()?).build(&compiler)?;
//! assert!(ptx.text().contains(".target sm_80"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assemble;
mod builder;
mod builtins;
mod calls;
mod compiler;
mod core_atomics;
mod embed;
mod error;
mod extremes;
mod images;
mod instruction;
mod integers;
mod libraries;
mod lines;
mod module;
mod needs;
mod parameters;
mod probe;
mod ptx;
mod recursion;
mod refusal;
mod remainder;
mod reuse;
mod rustc;
mod script;
mod search;
mod selects;
mod signs;
mod tools;

pub use assemble::{Assembler, Resources};
pub use builder::PtxBuilder;
pub use compiler::Compiler;
pub use error::Error;
pub use images::{Built, Image, Note};
pub use ptx::Ptx;
pub use rustc::Rustc;
pub use script::{
    LINE_INFO_VARIABLE, SELECTION_VARIABLE, build_kernels, build_kernels_for, build_linkable,
    build_sample, build_samples,
};
pub use tools::{PINNED_RUSTC, Tool};
