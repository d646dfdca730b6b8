//! What the samples that draw a volume share on the host: the [`Volume`] that they read or make up,
//! the [`Controls`] and [`Palette`]s of a ray marcher, and the [`reference`] that its frames must match.

mod controls;
mod molecule;
mod palette;
mod raw;
pub mod reference;
mod viewpoint;
mod volume;

pub use controls::Controls;
pub use palette::{Palette, Transfer};
pub use raw::Source;
pub use viewpoint::Viewpoint;
pub use volume::Volume;
