//! Runs NVIDIA's tools on a GPU and the CPU device on the same programs, and prints the manual's tables.

mod ncu;
mod sanitizer;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Holds `--profile` against ncu's counters, and fails if a count is more than 2% off
    Ncu {
        /// The folder with the samples' binaries
        folder: PathBuf,
    },
    /// Runs the bug gallery on the CPU device, on the GPU, and under each tool of compute-sanitizer
    Sanitizer {
        /// The binary `bug_gallery`
        gallery: PathBuf,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Ncu { folder } => ncu::compare(&folder),
        Command::Sanitizer { gallery } => sanitizer::compare(&gallery),
    }
}
