//! The flags of both n-body samples.

use std::path::PathBuf;

use harness::count;

use crate::MOST_BODIES;
use crate::start::{PRESETS, Shape};

/// What is simulated, and where. A sample flattens it into its own flags, after those.
#[derive(clap::Args)]
#[group(id = "gravity")]
pub struct Flags {
    /// How many bodies [default: 1024 for each SM, 4096 with --compare or --cpu, or 512 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(1..=MOST_BODIES))]
    pub(crate) num_bodies: Option<usize>,

    /// How they are arranged
    #[arg(long, value_enum, default_value_t = Shape::Galaxies)]
    pub(crate) start: Shape,

    /// Take the bodies from a binary Tipsy file
    #[arg(long, value_name = "FILE", conflicts_with = "start")]
    pub(crate) tipsy: Option<PathBuf>,

    /// 1 is plain, 2 slow motion, 3 a slow start, 4 a fast start, 5 soft, 6 damped, and 7 from rest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1..=PRESETS.len()))]
    pub(crate) preset: usize,

    /// Time the steps, and draw nothing
    #[arg(long)]
    pub(crate) benchmark: bool,

    /// How many steps --benchmark times
    #[arg(long, visible_alias = "i", value_name = "N", default_value_t = 10, value_parser = count(1..=1usize << 30))]
    pub(crate) iterations: usize,

    /// Check every body against the host, and not only 1024 at most, and draw nothing
    #[arg(long)]
    pub(crate) compare: bool,

    /// Compute in double precision
    #[arg(long)]
    pub fp64: bool,

    /// Keep the bodies in the host's pinned memory
    #[arg(long)]
    pub(crate) host_mem: bool,

    /// Divide the bodies among this many GPUs
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1..=1024usize))]
    pub(crate) num_devices: usize,

    /// Compute the steps in a plain loop on the host's cores
    #[arg(long)]
    pub(crate) cpu: bool,

    /// Fail if there is no GPU. Scripts that check containers give this
    #[arg(long, hide = true, conflicts_with = "cpu")]
    gpu: bool,

    /// Where the frames go
    #[command(flatten)]
    pub view: viewer::Flags,
}

impl Flags {
    /// Whether the run draws the bodies.
    pub fn is_drawn(&self) -> bool {
        !self.benchmark && !self.compare
    }

    /// Scripts check GPUs with `-gpu` or `-benchmark`, so those must not fall back on the CPU device.
    pub fn is_gpu_check(flags: &clap::ArgMatches) -> bool {
        flags.get_flag("gpu") || (flags.get_flag("benchmark") && !flags.get_flag("cpu"))
    }
}
