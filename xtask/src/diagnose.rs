//! `cargo xtask diagnose`: builds the diagnosis as `cargo run` would, and starts it.

use anyhow::{Context, Result};
use runner::diagnose::{BINARY, PACKAGE, hand_over_to};

use crate::cargo::Metadata;
use crate::workspace;

pub(crate) fn run() -> Result<bool> {
    let program = Metadata::load()?.build(&[PACKAGE], None)?.executables.remove(BINARY);
    hand_over_to(&program.context("the diagnosis did not build")?, &workspace::commit())
}
