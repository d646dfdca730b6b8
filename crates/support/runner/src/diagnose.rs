//! The command line of `diagnose`. It is here so that help and mistakes need no GPU and no build.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use serde::{Deserialize, Serialize};

use crate::test::{Devices, devices, seconds};

/// The package that does the work.
pub const PACKAGE: &str = "diagnosis";

/// Its program.
pub const BINARY: &str = "gpu_diagnose";

/// The variable by which that program learns the commit that it was built from.
pub const COMMIT_VARIABLE: &str = "CUDA_SAMPLES_COMMIT";

/// Say whether this machine's GPUs are healthy; it takes nearly all their memory meanwhile
#[derive(clap::Args)]
pub struct Args {
    /// Fail unless exactly this many GPUs answer
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub gpus: Option<u16>,

    /// Hold checked tensor-core products on all GPUs at once for this long
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    pub burn: Duration,

    /// A TOML file of limits that replace the cards' own, such as `temperature.max = 80`
    #[arg(long, value_name = "FILE")]
    pub limits: Option<PathBuf>,

    /// Every GPU, one GPU, or the CPU device, which goes through the checks and never passes
    #[arg(long, value_name = "all|N|cpu", default_value = "all", value_parser = devices)]
    pub device: Devices,

    /// Fail a step that takes this much longer than --burn asks for [default: 22, and 3 for each GPU]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Fake a fault on the first GPU, to see it found. It touches only this program's own data
    #[arg(long, value_name = "FAULT", ignore_case = true)]
    pub inject: Option<Fault>,

    /// Load no GPU code for a later SM than this, to run what an older GPU would get
    #[arg(long, value_name = "SM", value_parser = value_parser!(u32).range(50..))]
    pub max_sm: Option<u32>,

    /// With `--device cpu`, present this many devices
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    pub cpu_devices: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    /// One bit of a memory pattern flips
    Memory,
    /// Another user holds half of the memory
    Occupied,
    /// One bit flips in each kind of copy
    Copy,
    /// One bit flips in a copy to a peer
    Peer,
    /// One bit flips in the first product, which the host checks
    Product,
    /// One bit flips in a later product, which the GPU checks
    Burn,
    /// All that is timed takes 20 ms longer
    Slow,
    /// The work never ends
    Hang,
    /// The process that does the work dies
    Crash,
}

/// Runs the diagnosis's `program` with this process's arguments.
pub fn hand_over_to(program: &Path, commit: &str) -> Result<bool> {
    let mut command = Command::new(program);
    command.args(std::env::args_os().skip(1)).env(COMMIT_VARIABLE, commit);
    let succeeded = cfg_select! {
        // It takes this process's place, so that a scheduler's signal reaches it.
        unix => { Err(std::os::unix::process::CommandExt::exec(&mut command)) }
        _ => { command.status().map(|status| status.success()) }
    };
    succeeded.with_context(|| format!("running {}", program.display()))
}
