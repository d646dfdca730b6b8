//! The inputs and checks that the samples of NVIDIA's linear algebra libraries share.
//!
//! No check here uses a GPU, so each is tested on any machine, with a right and a wrong result.

mod product;

pub use product::{Order, Product};
