//! The solver, the controls and the checks that `fluids_gl` and `fluids_gles` share.
//!
//! Read `solver.rs` first: it has the launches of a step. A sample's kernel crate re-exports
//! `stable_fluids`, whose kernels those are.

mod checks;
mod controls;
mod flags;
mod model;
mod simulation;
mod solver;
mod transform;

pub use flags::Flags;
pub use simulation::Simulation;
