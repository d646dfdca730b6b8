//! The flags that the samples have in common.

use harness::{count, whole_warps};

/// The size and the precision of a simulation. A sample takes it with `#[command(flatten)]`.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Simulation {
    /// Points or paths to simulate [default: 100000, or 5000 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    sims: Option<usize>,

    /// Threads in a block
    #[arg(long, default_value_t = 128, value_parser = whole_warps)]
    pub block_size: u32,

    /// What the kernels compute in
    #[arg(long, value_enum, ignore_case = true, default_value_t = Precision::Single)]
    pub precision: Precision,
}

/// The same with a seed, for a simulation on pseudorandom numbers.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Seeded {
    /// Its size and precision.
    #[command(flatten)]
    pub simulation: Simulation,

    /// The generator's seed
    #[arg(long, default_value_t = 1234)]
    pub seed: u64,
}

/// A type of float.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// `f32`
    #[value(alias = "f32")]
    Single,
    /// `f64`
    #[value(alias = "f64")]
    Double,
}

impl Simulation {
    /// How many points or paths to simulate on `gpu`.
    pub fn sims(&self, gpu: &harness::Gpu) -> usize {
        self.sims.unwrap_or(gpu.default_size(100_000, 5000))
    }
}
