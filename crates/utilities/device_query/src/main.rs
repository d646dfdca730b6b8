//! Lists what each device is and what its limits are, and checks that it works at all.
//!
//! A program should ask for a limit and not assume it, since most of these differ between cards.

mod cores;
mod facts;
mod scripts;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, LastLine, Report, Result};
use rand::RngExt;
use simt_host::peer::Link;

fn main() -> ExitCode {
    harness::sample!().on_all_devices().with_last_line(LastLine::Result).run(run)
}

fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let driver = cust::CudaApiVersion::get()?;
    let version = format!("{}.{}", driver.major(), driver.minor());
    let count = Device::num_devices()?;
    report.facts("driver", [("CUDA version", version.clone()), ("devices", count.to_string())]);

    report.for_scripts(scripts::heading(count));
    gpu.for_each_device(report, |gpu, report| examine(gpu, &version, report))?;
    report.for_scripts(scripts::summary(&version, count));
    Ok(())
}

fn examine(gpu: &Gpu, driver_version: &str, report: &mut Report) -> Result<()> {
    let device = gpu.device();
    let links = links_from(device)?;
    let mut facts = facts::of(gpu)?;
    report.for_scripts(scripts::device(gpu, driver_version, &facts, &links)?);

    let peers = links.iter().filter(|(_, link)| link.access);
    let peers: Vec<_> = peers.map(|(other, _)| other.as_raw().to_string()).collect();
    facts.push(("peer access to", if peers.is_empty() { "none".into() } else { peers.join(", ") }));
    let subject = format!("device {}", device.as_raw());
    report.facts(&subject, facts);

    // The facts come from the driver, which can know of a device that no longer works.
    let mut rng = harness::rng(device.as_raw() as u64);
    let pattern: Vec<u32> = (0..1 << 16).map(|_| rng.random()).collect();
    let returned = DeviceBuffer::from_slice(&pattern)?.as_host_vec()?;
    report.check_each(format!("{subject} gives a pattern back"), &returned, |i| pattern[i]);
    Ok(())
}

/// The link to each other device that answers. One that does not fails its own examination.
fn links_from(device: Device) -> Result<Vec<(Device, Link)>> {
    let mut links = Vec::new();
    for other in Device::devices()?.flatten().filter(|&other| other != device) {
        if other.get_attribute(DeviceAttribute::ComputeCapabilityMajor).is_ok() {
            links.push((other, Link::between(device, other)?));
        }
    }
    Ok(links)
}
