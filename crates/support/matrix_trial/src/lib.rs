//! The inputs and checks that the samples of NVIDIA's linear algebra libraries share.
//!
//! No check here uses a GPU, so each is tested on any machine, with a right and a wrong result.

mod input;
mod market;
mod plate;
mod product;
mod renumbering;
mod system;

pub use input::{MatrixFlags, Needs};
pub use plate::Plate;
pub use product::{Order, Product};
pub use renumbering::Renumbering;
pub use system::System;
