//! The flags of a sample that takes several pictures, and writes several for each.

use std::path::PathBuf;

use harness::{Gpu, Result};
use picture::{OutputFolder, Picture};

use crate::Grey;

/// `--input` and `--output`.
#[derive(clap::Args, Debug)]
pub struct Pictures {
    /// PGM, PNG, JPEG or BMP files to work on, in grey [default: generated pictures]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,

    /// Write the results as PNG files into this folder
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

/// Pictures, each with its name.
pub type Sources = Vec<(String, Grey)>;

impl Pictures {
    /// The files, or else what `generate` gives, if the device has `bytes_per_pixel` free for them all.
    pub fn read(
        &self,
        gpu: &Gpu,
        bytes_per_pixel: usize,
        generate: impl FnOnce() -> Sources,
    ) -> Result<Sources> {
        let mut sources = if self.input.is_empty() { generate() } else { Vec::new() };
        for path in &self.input {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            sources.push((name, Grey::of(&Picture::open("--input", path)?)));
        }
        let pixels = sources.iter().map(|(_, grey)| grey.pixels.len()).sum();
        gpu.require_memory("--input's pixels", pixels, bytes_per_pixel)?;
        Ok(sources)
    }

    /// The folder for the results, if the flag was given.
    pub fn folder(&self) -> Result<Option<OutputFolder>> {
        let create = |path| OutputFolder::create("--output", path, &self.input);
        self.output.as_deref().map(create).transpose()
    }
}
