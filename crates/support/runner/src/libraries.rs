//! Which of NVIDIA's libraries this machine has, and can run.

use cuda_loader::Inventory;
use cuda_toolkit::{Library, LoadError, Release};

use crate::doctor::Finding;

/// The newest release whose libraries run on all the GPUs here. With no GPU, it is the newest of all.
pub fn usable_release() -> Release {
    let Ok(inventory) = Inventory::take() else { return Release::NEWEST };
    let driver_major = inventory.cuda_version.split('.').next().and_then(|text| text.parse().ok());
    let answering = inventory.cards.iter().filter(|card| card.fault.is_none());
    let releases = answering.filter_map(|card| Some(Release::newest_for(driver_major?, card.sm)));
    releases.min().unwrap_or(Release::NEWEST)
}

/// A finding for each library that is installed, and one for all that are not.
pub(crate) fn examine() -> Vec<Finding> {
    let release = usable_release();
    let mut findings = Vec::new();
    let mut missing = Vec::new();
    for library in Library::ALL {
        match library.load(release) {
            Ok(loaded) => findings.push(Finding::fine(library, loaded)),
            Err(LoadError::Missing(..)) => missing.push(library.to_string()),
            Err(error) => findings.push(Finding::gap(library, &error, error.fix(), false)),
        }
    }
    if !missing.is_empty() {
        let state = format!("no {} of {release}, so their samples are waived", missing.join(", "));
        let fix =
            "`cargo xtask setup --libraries` in a checkout, or set CUDA_PATH to a CUDA toolkit";
        findings.push(Finding::gap("libraries", state, fix, false));
    }
    findings
}
