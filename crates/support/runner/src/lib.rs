//! The commands that need no compiler: `test`, `list` and the machine's half of `doctor`.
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
pub mod console;
pub mod doctor;
mod interruption;
pub mod libraries;
pub mod list;
mod machine;
pub mod process;
pub mod test;
pub mod toolkit;

pub use catalog::{CONFORMANCE, Catalog, Sample};
