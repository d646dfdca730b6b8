//! What the image filters that draw have in common: their [`Flags`], the [`Scene`]s that stand in for a
//! photograph, the [`Easel`] that shows a pixel buffer, and parts of their checks.
//!
//! The kernels, their launches and the references are in each sample.

mod benchmark;
mod checks;
mod easel;
mod flags;
mod scenes;
pub mod testing;

pub use benchmark::{apply, benchmark};
pub use checks::{Allowed, Original, check_colours, transposed};
pub use easel::{Easel, Shown, read_picture};
pub use flags::{Flags, LONGEST_SIDE, Reference, Save, Setup, Source, fit_window};
pub use graphics_interop::opengl::MappedBuffer;
pub use scenes::Scene;
pub use viewer::next_choice;
