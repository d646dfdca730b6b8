//! Lists what each device's links can do: the one to the host, and one to every other device.
//!
//! A link has a direction, so each pair of devices comes twice. A pattern is sent over every link.

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use rand::RngExt;
use simt_host::peer::{Access, Link};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let gpus = gpu.all()?;
    let mut rng = harness::rng(1);
    let name = |gpu: &Gpu| format!("device {}", gpu.device().as_raw());
    for from in &gpus {
        from.make_current()?;
        let pattern: Vec<u32> = (0..1 << 14).map(|_| rng.random()).collect();
        let source = DeviceBuffer::from_slice(&pattern)?;

        let subject = format!("{} to the host", name(from));
        report.facts(&subject, host_link(from.device())?);
        report.check_each(subject, &source.as_host_vec()?, |i| pattern[i]);

        for to in gpus.iter().filter(|to| to.device() != from.device()) {
            let link = Link::between(from.device(), to.device())?;
            let subject = format!("{} to {}", name(from), name(to));
            let facts = [
                ("peer access", yes_or_no(link.access)),
                ("native atomics", yes_or_no(link.native_atomics)),
                ("performance rank", link.performance_rank.to_string()),
            ];
            report.facts(&subject, facts);

            // Without access the copy still works, but it goes through the host's memory.
            let _access = link.access.then(|| Access::enable(from, to)).transpose()?;
            report.check_each(subject, &send((from, &source), to)?, |i| pattern[i]);
        }
        from.make_current()?;
    }
    Ok(())
}

fn host_link(device: Device) -> Result<[(&'static str, String); 4]> {
    use DeviceAttribute::*;
    let get = |attribute| device.get_attribute(attribute);
    let address = match (get(PciDomainId)?, get(PciBusId)?, get(PciDeviceId)?) {
        (0, 0, 0) => "not known".into(),
        (domain, bus, slot) => format!("{domain:08X}:{bus:02X}:{slot:02X}.0"),
    };
    Ok([
        ("name", device.name()?),
        ("PCI address", address),
        ("native atomics", yes_or_no(get(HostNativeAtomicSupported)? != 0)),
        ("pageable access", yes_or_no(get(PageableMemoryAccess)? != 0)),
    ])
}

/// Copies a buffer to the device `to`, and gives what has arrived there.
fn send((from, source): (&Gpu, &DeviceBuffer<u32>), to: &Gpu) -> Result<Vec<u32>> {
    to.make_current()?;
    let mut target = harness::poisoned(source.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| scope.copy_peer((to, &mut target), (from, source), &stream))?;
    Ok(target.as_host_vec()?)
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}
