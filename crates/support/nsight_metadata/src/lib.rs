//! Reads and checks `NsightEclipse.xml` files, and says what to build from them.
//!
//! ```
//! use nsight_metadata::{Document, Flag};
//!
//! let xml = "<entry><name>gridSum</name>
//!     <required_dependencies><dependency>MBCG</dependency></required_dependencies>
//!     <supported_sm_architectures><from>6.0</from></supported_sm_architectures></entry>";
//! let entry = Document::parse("gridSum.xml", xml.as_bytes()).into_entry()?;
//!
//! assert_eq!(entry.package(), "grid_sum");
//! assert_eq!(entry.flags(), [Flag::Mbcg]);
//! assert!(entry.refusal("sm_80".parse()?).is_none());
//! assert!(entry.refusal("sm_52".parse()?).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dependency;
mod diagnostic;
mod document;
mod entry;
mod exemption;
mod extract;
mod host;
mod import;
mod layout;
mod plan;
mod schema;
mod sm;
mod tree;

pub use dependency::Flag;
pub use diagnostic::{Diagnostic, Severity};
pub use document::{Document, InvalidEntry};
pub use entry::{Concept, Entry, Env, Mark, Scoped, package_name};
pub use exemption::{Exempted, Exemption};
pub use import::Import;
pub use layout::{ENTRY_FILE, Layout, SamplePaths};
pub use plan::{Selection, Step};
pub use sm::{Sm, UnknownSm};
