//! The flags of samples that work on a signal. A sample takes them with `#[command(flatten)]`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{Number, Table};

/// `--signal`, and `--column` to choose among several.
#[derive(clap::Args, Debug)]
pub struct Signal {
    /// A CSV or .dat file with the signal, in one column or one row [default: a generated one]
    #[arg(long, value_name = "FILE")]
    signal: Option<PathBuf>,

    /// The name of the signal's column, in a file that has several
    #[arg(long, value_name = "NAME", requires = "signal")]
    column: Option<String>,
}

impl Signal {
    /// The signal, if the flag was given.
    pub fn read<T: Number>(&self) -> Result<Option<Vec<T>>> {
        let Some(path) = &self.signal else { return Ok(None) };
        let table = Table::open("--signal", path)?;
        let values = match &self.column {
            Some(name) => table.columns([&[name]])?[0].numbers()?,
            None => table.signal_or("give --column the name above one, or keep only one")?,
        };
        Ok(Some(values))
    }
}

/// The flags of [`Signal`] and `--pad`, for a transform whose length must be a power of two.
#[derive(clap::Args, Debug)]
pub struct DyadicSignal {
    #[command(flatten)]
    any_length: Signal,

    /// Add zeros to the signal, until its length is a power of two
    #[arg(long, requires = "signal")]
    pad: bool,
}

impl DyadicSignal {
    /// The signal, if the flag was given. Its length is a power of two, from 2 up.
    pub fn read(&self) -> Result<Option<Vec<f32>>> {
        let Some(mut values) = self.any_length.read()? else { return Ok(None) };
        let len = values.len();
        let padded = len.next_power_of_two().max(2);
        ensure!(
            self.pad || len == padded,
            "the length of --signal is {len}, and must be 2, 4, 8 or a higher power of two\n  \
             fix: give --pad, which fills it up to {padded} with zeros"
        );
        values.resize(padded, 0.0);
        Ok(Some(values))
    }
}

/// A clap value parser for the length of such a signal, when it is generated.
pub fn power_of_two(text: &str) -> Result<usize, &'static str> {
    let len = harness::count(2..=1usize << 30)(text).ok().filter(|len| len.is_power_of_two());
    len.ok_or("give a power of two from 2 to 2^30, such as 4096 or 2^20")
}
