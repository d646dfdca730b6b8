//! Chooses between a GPU and the CPU device.

use anyhow::{Context, Result, bail, ensure};
use cuda_loader::{Inventory, Unavailable};

use crate::cli::{Choice, Common, CpuFlags};

/// The device that a run uses.
pub(crate) struct Selected {
    pub(crate) number: u32,
    /// How many devices, from `number` on, a sample that can use several may use.
    pub(crate) count: u32,
    pub(crate) description: String,
}

/// Installs the driver that the flags ask for. Only the absence of any GPU falls back to the CPU.
pub(crate) fn select(flags: &Common) -> Result<Selected> {
    let wants_cpu = flags.cpu != CpuFlags::default();
    let number = match flags.device {
        Some(Choice::Gpu(number)) if wants_cpu => {
            bail!(
                "`--check` and the `--cpu-` flags are for the CPU device; drop them, or `--device {number}`"
            )
        }
        Some(Choice::Gpu(number)) => Some(number),
        None if !wants_cpu => None,
        _ => return select_cpu(&flags.cpu, ""),
    };
    let cards = match Inventory::take() {
        Ok(inventory) => inventory.cards,
        Err(Unavailable::NoDriver | Unavailable::NoGpu) if number.is_none() => {
            return select_cpu(&flags.cpu, "no GPU found; ");
        }
        Err(reason) => bail!(
            "GPU {} cannot be used: {reason}\n  fix: to run without a GPU, use `--device cpu`",
            number.unwrap_or(0)
        ),
    };
    let count = if number.is_some() { 1 } else { cards.len() as u32 };
    let number = number.unwrap_or(0);
    let last = cards.len() - 1;
    ensure!(
        number as usize <= last,
        "there is no GPU {number}\n  fix: give `--device` a number from 0 to {last}, or `cpu`"
    );
    let card = &cards[number as usize];
    Ok(Selected {
        number,
        count,
        description: format!("{} (GPU {number}, sm_{})", card.name, card.sm),
    })
}

fn select_cpu(flags: &CpuFlags, why: &str) -> Result<Selected> {
    let config = flags.config();
    let checks = if config.check { "; checking for races" } else { "" };
    let description =
        format!("cpu ({why}the CPU device, with the limits of sm_{}{checks})", config.profile.sm());
    let count = config.devices as u32;
    cpu_device::install(config).context("a CUDA call was made before the device was chosen")?;
    Ok(Selected { number: 0, count, description })
}
