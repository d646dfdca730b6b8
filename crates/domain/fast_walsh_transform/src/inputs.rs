//! The signals and the filter: from files, or generated.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use harness::{Gpu, count};
use number_table::Table;
use number_table::flags::DyadicSignal;
use rand::RngExt;

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    from_file: DyadicSignal,

    /// A file with the filter's taps, no more than the signal is long [default: 128 generated ones]
    #[arg(long, value_name = "FILE")]
    filter: Option<PathBuf>,

    /// A generated signal's length, a power of two [default: 2^23, or 2^16 on the CPU device]
    #[arg(long, conflicts_with = "signal", value_parser = number_table::flags::power_of_two)]
    n: Option<usize>,

    /// How many signals to generate, which are all transformed at once
    #[arg(long, conflicts_with = "signal", default_value_t = 1, value_parser = count(1..=1usize << 24))]
    batch: usize,
}

pub(crate) struct Inputs {
    /// The length of one signal.
    pub(crate) n: usize,
    /// The signals, end to end.
    pub(crate) signals: Vec<f32>,
    pub(crate) taps: Vec<f32>,
}

/// Mostly the host's: the references are in `f64`, with a tolerance for each value.
const BYTES_EACH: usize = 64;

impl Flags {
    pub(crate) fn inputs(&self, gpu: &Gpu) -> Result<Inputs> {
        // Small whole numbers keep the forward transform exact.
        let mut rng = harness::rng(1);
        let mut random = |len| (0..len).map(|_| f32::from(rng.random_range(-2..=2i8))).collect();

        let (n, signals) = match self.from_file.read()? {
            Some(signal) => {
                gpu.require_memory("--signal's length", signal.len(), BYTES_EACH)?;
                (signal.len(), signal)
            }
            None => {
                let n = self.n.unwrap_or(gpu.default_size(1 << 23, 1 << 16));
                let sizes = [("--n", n), ("--batch", self.batch)];
                gpu.require_memory_for(sizes, |[n, batch]| n * batch * BYTES_EACH)?;
                (n, random(n * self.batch))
            }
        };
        let taps: Vec<f32> = match &self.filter {
            Some(path) => Table::open("--filter", path)?.signal()?,
            None => random(n.min(128)),
        };
        ensure!(
            taps.len() <= n,
            "--filter has {} taps, and the signal only {n} values\n  fix: give a shorter filter",
            taps.len()
        );
        let largest_sum = magnitude(&signals).max(1.0) * magnitude(&taps).max(1.0);
        ensure!(
            largest_sum < f64::from(f32::MAX),
            "the sums could reach {largest_sum:.1e}, which is too large for an f32\n  \
             fix: scale the signal or the filter down"
        );
        Ok(Inputs { n, signals, taps })
    }
}

/// The sum of the absolute values.
pub(crate) fn magnitude(values: &[f32]) -> f64 {
    values.iter().map(|&value| f64::from(value).abs()).sum()
}
