//! The host, the driver and the GPUs, in the words that reports use.

use cuda_loader::Inventory;
use serde::{Deserialize, Serialize};

use crate::console::printable;

/// The `version` of the JSON reports. One that has none is of version 1, and lacks the host's name.
pub const REPORT_VERSION: u32 = 2;

/// It names the machine where the system's name does not, as in a container.
const HOST_VARIABLE: &str = "CUDA_SAMPLES_HOST";

/// A GPU, told apart from every other.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Gpu {
    pub number: usize,
    pub name: String,
    pub sm: u32,
    pub uuid: String,
    pub pci_address: String,
    /// How it failed to answer, if it did.
    pub fault: Option<String>,
}

impl std::fmt::Display for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.fault {
            Some(fault) => write!(f, "it does not answer: {fault}"),
            None => {
                write!(f, "{}, sm_{}, {}, PCI {}", self.name, self.sm, self.uuid, self.pci_address)
            }
        }
    }
}

pub fn gpus(inventory: &Inventory) -> Vec<Gpu> {
    let numbered = inventory.cards.iter().cloned().enumerate();
    numbered
        .map(|(number, card)| Gpu {
            number,
            name: card.name,
            sm: card.sm,
            uuid: card.uuid,
            pci_address: card.pci_address,
            fault: card.fault.map(|fault| fault.to_string()),
        })
        .collect()
}

/// The driver's release, where the system tells it, and the CUDA version that it supports.
pub fn driver(inventory: &Inventory) -> String {
    let report = std::fs::read_to_string("/proc/driver/nvidia/version").unwrap_or_default();
    let is_release =
        |word: &&str| word.contains('.') && word.chars().all(|c| c.is_ascii_digit() || c == '.');
    let release = report
        .split_whitespace()
        .find(is_release)
        .map_or(String::new(), |release| format!("{release}, "));
    format!("{release}CUDA {} ({})", inventory.cuda_version, inventory.library)
}

/// The machine's name.
pub fn host() -> String {
    let given = std::env::var_os(HOST_VARIABLE).filter(|name| !name.is_empty());
    let name = given.or_else(|| hostname::get().ok()).unwrap_or("unknown".into());
    printable(name.to_string_lossy().trim())
}

/// What was examined, as the heading of a report gives it. With no `driver`, it was the CPU device.
pub fn facts(
    host: &str,
    commit: &str,
    driver: Option<&str>,
    gpus: &[Gpu],
) -> Vec<(String, String)> {
    let driver = driver.unwrap_or("none: this ran on the CPU device");
    let whole = [("host", host), ("commit", commit), ("driver", driver)];
    let whole = whole.into_iter().map(|(name, value)| (name.into(), value.into()));
    whole.chain(gpus.iter().map(|gpu| (format!("GPU {}", gpu.number), gpu.to_string()))).collect()
}

/// The same as lines of text.
pub fn heading(facts: &[(String, String)]) -> String {
    let lines: Vec<_> = facts.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    lines.join("\n")
}
