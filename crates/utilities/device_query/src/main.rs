//! Lists what each device is and what its limits are, and checks that it works at all.
//!
//! A program should ask for a limit and not assume it, since most of these differ between cards.

mod cores;
mod facts;

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use rand::RngExt;
use simt_host::peer::Link;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let driver = cust::CudaApiVersion::get()?;
    let version = format!("{}.{}", driver.major(), driver.minor());
    let devices = Device::num_devices()?.to_string();
    report.facts("driver", [("CUDA version", version), ("devices", devices)]);

    let mut rng = harness::rng(1);
    for gpu in gpu.all()? {
        let device = gpu.device();
        let mut facts = facts::of(&gpu)?;
        let mut peers = Vec::new();
        for other in Device::devices()? {
            let other = other?;
            if other != device && Link::between(device, other)?.access {
                peers.push(other.as_raw().to_string());
            }
        }
        facts.push((
            "peer access to",
            if peers.is_empty() { "none".into() } else { peers.join(", ") },
        ));
        let subject = format!("device {}", device.as_raw());
        report.facts(&subject, facts);

        // The facts come from the driver, which can know of a device that no longer works.
        gpu.make_current()?;
        let pattern: Vec<u32> = (0..1 << 16).map(|_| rng.random()).collect();
        let returned = DeviceBuffer::from_slice(&pattern)?.as_host_vec()?;
        report.check_each(format!("{subject} gives a pattern back"), &returned, |i| pattern[i]);
    }
    Ok(())
}
