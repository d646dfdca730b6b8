//! The commands that need no compiler: `test`, `list`, `compare` and the machine's half of `doctor`.
//!
//! `cargo xtask` runs them on a checkout, and the `samples` binary on an unpacked archive.
//!
//! ```
//! let text = runner::console::table(vec![vec!["sample".into(), "SM".into()], vec!["scan".into(), "50".into()]]);
//! assert_eq!(text, "sample  SM\nscan    50");
//! ```

#[doc(hidden)]
pub mod bench;
mod catalog;
pub mod compare;
pub mod console;
#[doc(hidden)]
pub mod diagnose;
pub mod doctor;
mod early;
#[doc(hidden)]
pub mod gallery;
#[doc(hidden)]
pub mod interruption;
#[doc(hidden)]
pub mod junit;
pub mod libraries;
pub mod list;
#[doc(hidden)]
pub mod machine;
pub mod process;
pub mod test;
#[doc(hidden)]
pub mod text_file;
pub mod toolkit;

pub use catalog::{CONFORMANCE, Catalog, Sample};
