//! Chooses between a GPU and the CPU device.

use std::env;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cuda_loader::{Card, Inventory, Unavailable};

use crate::cli::{self, Choice, Common, CpuFlags, DEVICE_FIX};

/// It stands in for a missing `--device`.
pub(crate) const DEVICE_VARIABLE: &str = "CUDA_SAMPLES_DEVICE";

/// Which devices a sample examines one after another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    One,
    /// All of them with `--device all`.
    AllOnRequest,
    /// All of them, unless `--device` names one.
    All,
}

/// The devices that a run may use.
pub(crate) struct Selected {
    pub(crate) numbers: Range<u32>,
    /// Whether the run examines each of them, and does not just start on the first.
    pub(crate) is_each: bool,
    /// For each of them.
    pub(crate) descriptions: Vec<String>,
}

/// Installs the driver that the flags ask for.
///
/// Only the absence of any GPU falls back to the CPU, and only if nothing `needs_gpu`.
pub(crate) fn select(flags: &Common, reach: Reach, needs_gpu: bool) -> Result<Selected> {
    let wants_cpu = flags.cpu != CpuFlags::default();
    let choice = match flags.device {
        None if wants_cpu => Some(Choice::Cpu),
        None => from_environment()?.or(needs_gpu.then_some(Choice::AnyGpu)),
        given => given,
    };
    let is_each = match choice {
        Some(Choice::All) if reach == Reach::One => {
            bail!("this sample does not take `--device all`\n  fix: {DEVICE_FIX}")
        }
        Some(Choice::All) => true,
        _ => reach == Reach::All,
    };
    let number = match choice {
        Some(Choice::Gpu(_) | Choice::AnyGpu) if wants_cpu => {
            bail!(
                "`--check`, `--profile` and the `--cpu-` flags are for the CPU device; drop them, or `--device`"
            )
        }
        Some(Choice::Gpu(number)) => Some(number),
        _ if wants_cpu || choice == Some(Choice::Cpu) => {
            return select_cpu(&flags.cpu, "", is_each);
        }
        _ => None,
    };
    match Inventory::take() {
        Ok(inventory) => select_gpus(&inventory.cards, number, is_each),
        Err(Unavailable::NoDriver | Unavailable::NoGpu) if choice.is_none() => {
            select_cpu(&flags.cpu, "no GPU found; ", is_each)
        }
        Err(reason) => bail!(
            "GPU {} cannot be used: {reason}\n  fix: to run without a GPU, use `--device cpu`",
            number.unwrap_or(0)
        ),
    }
}

fn from_environment() -> Result<Option<Choice>> {
    let value = env::var_os(DEVICE_VARIABLE).unwrap_or_default();
    let value = value.to_string_lossy();
    if value.trim().is_empty() {
        return Ok(None);
    }
    // It applies to every sample, and only a few take `all`.
    let choice = cli::device(&value).ok().filter(|choice| *choice != Choice::All);
    choice.map(Some).ok_or_else(|| anyhow!("{DEVICE_VARIABLE} is {value:?}\n  fix: {DEVICE_FIX}"))
}

fn select_gpus(cards: &[Card], number: Option<u32>, is_each: bool) -> Result<Selected> {
    let last = cards.len() as u32 - 1;
    let numbers = match number {
        Some(number) => {
            ensure!(
                number <= last,
                "there is no GPU {number}\n  fix: give `--device` a number from 0 to {last}, or `cpu`"
            );
            number..number + 1
        }
        None => 0..last + 1,
    };
    let describe = |number: u32| match &cards[number as usize] {
        Card { fault: None, name, sm, .. } => format!("{name} (GPU {number}, sm_{sm})"),
        _ => format!("GPU {number}, which does not answer"),
    };
    Ok(Selected { descriptions: numbers.clone().map(describe).collect(), numbers, is_each })
}

fn select_cpu(flags: &CpuFlags, why: &str, is_each: bool) -> Result<Selected> {
    let config = flags.config();
    let checks = if config.check { "; checking for races" } else { "" };
    let description =
        format!("cpu ({why}the CPU device, with the limits of sm_{}{checks})", config.profile.sm());
    let count = config.devices;
    cpu_device::install(config).context("a CUDA call was made before the device was chosen")?;
    Ok(Selected { numbers: 0..count as u32, is_each, descriptions: vec![description; count] })
}
