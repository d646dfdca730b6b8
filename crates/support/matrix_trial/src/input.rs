//! The flags that choose a solver's matrix.

use std::path::PathBuf;

use anyhow::{Context, Result};
use harness::{Gpu, count};

use crate::{Plate, System, market};

/// A Matrix Market file, or the size of a generated matrix.
#[derive(clap::Args)]
pub struct MatrixFlags {
    /// A Matrix Market file with a real square matrix [default: heat flowing through a plate]
    #[arg(long, short = 'F', value_name = "FILE.mtx")]
    file: Option<PathBuf>,

    /// Cells along each side of that plate. Each is an unknown
    #[arg(long, conflicts_with = "file", value_parser = count(1..=4096usize))]
    side: Option<usize>,
}

/// What a method asks of its matrix, beyond an inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// Nothing. The generated matrix is then not symmetric, so that a transposition shows.
    Nothing,
    /// That it is symmetric, and positive definite. Only the method itself can find out the second.
    Symmetry,
}

impl MatrixFlags {
    /// The system to solve.
    pub fn system(&self, gpu: &Gpu, default_side: usize, needs: Needs) -> Result<System> {
        let Some(path) = &self.file else {
            let side = self.side.unwrap_or(default_side);
            gpu.require_memory_for([("--side", side)], |[side]| side * side * System::ROW_BYTES)?;
            let is_symmetric = needs == Needs::Symmetry;
            return System::of(Plate {
                width: side,
                height: side,
                leak: 1.0 / 256.0,
                is_symmetric,
            });
        };
        let bytes = harness::read_file("--file", path)?;
        let read = || {
            let system = System::new(market::parse(&bytes)?)?;
            if needs == Needs::Symmetry {
                system.require_symmetry()?;
            }
            anyhow::Ok(system)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }
}
