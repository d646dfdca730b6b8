//! Which devices several processes can share memory on.

use anyhow::{Result, ensure};
use cust::device::DeviceAttribute;
use harness::{Gpu, Waived};
use simt_host::peer::Link;

/// The devices that several processes can use at once, that `admit` accepts, and that can all reach
/// each other. Every process of a crew gets the same list. With none, the error says why the first fails.
pub fn sharing_devices(
    gpu: &Gpu,
    admit: impl Fn(&Gpu) -> simt_host::Result<()>,
) -> Result<Vec<Gpu>> {
    let mut chosen: Vec<Gpu> = Vec::new();
    for candidate in gpu.all()? {
        if require_sharing(&candidate).is_ok()
            && admit(&candidate).is_ok()
            && reaches_all(&candidate, &chosen)?
        {
            chosen.push(candidate);
        }
    }
    if chosen.is_empty() {
        require_sharing(gpu)?;
        admit(gpu)?;
    }
    ensure!(!chosen.is_empty(), "no device could be opened for sharing");
    Ok(chosen)
}

/// Waives the sample unless several processes can share memory on `gpu`.
pub fn require_sharing(gpu: &Gpu) -> Result<()> {
    ensure!(
        gpu.device().get_attribute(DeviceAttribute::UnifiedAddressing)? != 0,
        Waived::because("sharing memory takes unified addressing, which this device lacks")
    );
    ensure!(
        gpu.device().get_attribute(DeviceAttribute::ComputeMode)? == 0,
        Waived::because("this device's compute mode is exclusive, so only one process can use it")
    );
    Ok(())
}

fn reaches_all(gpu: &Gpu, others: &[Gpu]) -> Result<bool> {
    for other in others {
        let there = Link::between(gpu.device(), other.device())?;
        let back = Link::between(other.device(), gpu.device())?;
        if !(there.access && back.access) {
            return Ok(false);
        }
    }
    Ok(true)
}
