//! The layout of NVIDIA's `deviceQuery`, whose labels scripts match.

use cust::device::{Device, DeviceAttribute::*};
use harness::{Gpu, Result};
use simt_host::peer::Link;

use crate::cores;

/// No CUDA runtime is used. This is the release whose driver interface the program is written to.
const BUILT_FOR: &str = "13.0";

/// The facts that have a line of NVIDIA's.
const IN_NVIDIAS_WORDS: [&str; 12] = [
    "name",
    "PCI address",
    "compute capability",
    "total memory",
    "multiprocessors",
    "cores",
    "clock",
    "memory clock",
    "memory bus",
    "L2 cache",
    "warp size",
    "ECC",
];

pub(crate) fn heading(count: u32) -> String {
    format!("Detected {count} CUDA Capable device(s)")
}

pub(crate) fn device(
    gpu: &Gpu,
    driver_version: &str,
    facts: &[(&str, String)],
    links: &[(Device, Link)],
) -> Result<String> {
    let device = gpu.device();
    let number = device.as_raw();
    let name = device.name()?;
    let get = |attribute| device.get_attribute(attribute);
    let memory = device.total_memory()?;
    let clock = get(ClockRate)? / 1000;
    let gigahertz = f64::from(clock) / 1e3;
    let multiprocessors = get(MultiprocessorCount)?;
    let known_cores = cores::per_multiprocessor(gpu.sm()).filter(|_| !gpu.is_cpu());
    let [each, all] = [1, multiprocessors]
        .map(|count| known_cores.map_or("?".into(), |each| format!("{:03}", each * count)));
    let ecc = if get(EccEnabled)? == 0 { "Disabled" } else { "Enabled" };
    let [domain, bus, slot] = [get(PciDomainId)?, get(PciBusId)?, get(PciDeviceId)?];

    let mut lines = vec![
        format!("Device {number}: \"{name}\""),
        row("CUDA Driver Version / Runtime Version", format!("{driver_version} / {BUILT_FOR}")),
        row(
            "CUDA Capability Major/Minor version number:",
            format!("{}.{}", gpu.sm() / 10, gpu.sm() % 10),
        ),
        row(
            "Total amount of global memory:",
            format!("{:.0} MBytes ({memory} bytes)", memory as f64 / f64::from(1 << 20)),
        ),
        row(
            &format!("({multiprocessors:03}) Multiprocessors, ({each:>3}) CUDA Cores/MP:"),
            format!("{} CUDA Cores", all.trim_start_matches('0')),
        ),
        row("GPU Max Clock rate:", format!("{clock} MHz ({gigahertz:.2} GHz)")),
        row("Memory Clock rate:", format!("{} Mhz", get(MemoryClockRate)? / 1000)),
        row("Memory Bus Width:", format!("{}-bit", get(GlobalMemoryBusWidth)?)),
        row("L2 Cache Size:", format!("{} bytes", get(L2CacheSize)?)),
        row("Warp size:", get(WarpSize)?.to_string()),
    ];
    let others = facts.iter().filter(|(name, _)| !IN_NVIDIAS_WORDS.contains(name));
    lines.extend(others.map(|(name, value)| row(&format!("{name}:"), value.clone())));
    lines.push(row("Device has ECC support:", ecc.into()));
    lines.push(row(
        "Device PCI Domain ID / Bus ID / location ID:",
        format!("{domain} / {bus} / {slot}"),
    ));
    for (other, link) in links {
        let answer = if link.access { "Yes" } else { "No" };
        lines.push(format!(
            "> Peer access from {name} (GPU{number}) -> {} (GPU{}) : {answer}",
            other.name()?,
            other.as_raw()
        ));
    }
    Ok(lines.join("\n"))
}

pub(crate) fn summary(driver_version: &str, count: u32) -> String {
    format!(
        "deviceQuery, CUDA Driver = CUDART, CUDA Driver Version = {driver_version}, \
         CUDA Runtime Version = {BUILT_FOR}, NumDevs = {count}"
    )
}

fn row(label: &str, value: String) -> String {
    format!("  {label:46} {value}")
}
