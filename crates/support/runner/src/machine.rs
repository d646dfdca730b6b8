//! The driver and the GPUs, in the words that reports use.

use cuda_loader::Inventory;
use serde::Serialize;

/// A GPU, told apart from every other.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Gpu {
    pub(crate) number: usize,
    pub(crate) name: String,
    pub(crate) sm: u32,
    pub(crate) uuid: String,
    pub(crate) pci_address: String,
    /// How it failed to answer, if it did.
    pub(crate) fault: Option<String>,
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

pub(crate) fn gpus(inventory: &Inventory) -> Vec<Gpu> {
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
pub(crate) fn driver(inventory: &Inventory) -> String {
    let report = std::fs::read_to_string("/proc/driver/nvidia/version").unwrap_or_default();
    let is_release =
        |word: &&str| word.contains('.') && word.chars().all(|c| c.is_ascii_digit() || c == '.');
    let release = report
        .split_whitespace()
        .find(is_release)
        .map_or(String::new(), |release| format!("{release}, "));
    format!("{release}CUDA {} ({})", inventory.cuda_version, inventory.library)
}
