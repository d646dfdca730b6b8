//! Asks the driver about each device directly, as cust does underneath.
//!
//! Every driver call has the same shape: it returns a status, and writes its answer through a pointer.
//! Nearly all facts come from one of them, `cuDeviceGetAttribute`, and a number from a table.

mod attributes;

use std::ffi::CStr;
use std::process::ExitCode;

use attributes::ATTRIBUTES;
use cuda_loader::calls::*;
use harness::{Gpu, Report, Result};
use rand::RngExt;

fn main() -> ExitCode {
    harness::sample!().on_all_devices().run(run)
}

fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    // The harness has called `cuInit`, which must come before nearly everything else.
    let mut version = 0;
    let mut count = 0;
    // SAFETY: each writes one integer.
    unsafe {
        cuDriverGetVersion(&mut version).result()?;
        cuDeviceGetCount(&mut count).result()?;
    }
    let version = format!("{}.{}", version / 1000, version % 1000 / 10);
    report.facts("driver", [("CUDA version", version), ("devices", count.to_string())]);

    gpu.for_each_device(report, |gpu, report| examine(gpu.device().as_raw(), count, report))
}

/// `device` is current, and one of `count`.
fn examine(device: i32, count: i32, report: &mut Report) -> Result<()> {
    let mut facts = identity(device)?;
    for &(name, numbers, form) in ATTRIBUTES {
        let mut values = vec![0; numbers.len()];
        for (value, &number) in values.iter_mut().zip(numbers) {
            // SAFETY: it writes one integer, whatever the attribute.
            unsafe { cuDeviceGetAttribute(value, number, device) }.result()?;
        }
        facts.push((name, form.words(&values)));
    }
    facts.push(("peer access to", peers(device, count)?));
    report.facts(&format!("device {device}"), facts);

    // A question needs no context. Memory does, and goes to the current one.
    let mut rng = harness::rng(device as u64);
    let pattern: Vec<u32> = (0..1 << 16).map(|_| rng.random()).collect();
    let name = format!("device {device} gives a pattern back");
    report.check_each(name, &round_trip(&pattern)?, |i| pattern[i]);
    Ok(())
}

/// The facts that do not fit in an `i32`, and so have a call each.
fn identity(device: i32) -> Result<Vec<(&'static str, String)>> {
    let (mut name, mut address, mut uuid, mut memory) = ([0u8; 256], [0u8; 32], [0; 16], 0);
    // SAFETY: the first two write no more than the length given, and the others one value each.
    unsafe {
        cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as i32, device).result()?;
        cuDeviceGetPCIBusId(address.as_mut_ptr().cast(), address.len() as i32, device).result()?;
        cuDeviceGetUuid(&mut uuid, device).result()?;
        cuDeviceTotalMem_v2(&mut memory, device).result()?;
    }
    let text = |bytes| CStr::from_bytes_until_nul(bytes).map(CStr::to_string_lossy);
    let hex = format!("{:032x}", u128::from_be_bytes(uuid));
    let groups = [0..8, 8..12, 12..16, 16..20, 20..32].map(|digits| &hex[digits]);
    // Both as `nvidia-smi` prints them. It gives the address's domain eight digits.
    let address = format!("{:0>16}", text(&address)?.to_uppercase());
    Ok(vec![
        ("name", text(&name)?.into()),
        ("UUID", format!("GPU-{}", groups.join("-"))),
        ("PCI address", if address == "00000000:00:00.0" { "not known".into() } else { address }),
        ("total memory", format!("{} MiB ({memory} bytes)", memory >> 20)),
    ])
}

/// The devices whose memory this one's kernels can use. One that does not answer is not among them.
fn peers(device: i32, count: i32) -> Result<String> {
    let mut peers = Vec::new();
    for other in (0..count).filter(|&other| other != device && answers(other)) {
        let mut can = 0;
        // SAFETY: it writes one answer.
        unsafe { cuDeviceCanAccessPeer(&mut can, device, other) }.result()?;
        peers.extend((can != 0).then(|| other.to_string()));
    }
    Ok(if peers.is_empty() { "none".into() } else { peers.join(", ") })
}

fn answers(device: i32) -> bool {
    const COMPUTE_CAPABILITY_MAJOR: u32 = 75;
    // SAFETY: it writes one integer.
    unsafe { cuDeviceGetAttribute(&mut 0, COMPUTE_CAPABILITY_MAJOR, device) }.result().is_ok()
}

/// Copies `pattern` to the current device and back.
fn round_trip(pattern: &[u32]) -> Result<Vec<u32>> {
    let mut returned = vec![harness::poison_value::<u32>(); pattern.len()];
    let mut address = 0;
    let bytes = size_of_val(pattern);
    // SAFETY: all three buffers have `bytes` bytes, and the copies are done with the host's when they return.
    unsafe {
        cuMemAlloc_v2(&mut address, bytes).result()?;
        let copied = cuMemcpyHtoD_v2(address, pattern.as_ptr().cast(), bytes)
            .result()
            .and_then(|()| cuMemcpyDtoH_v2(returned.as_mut_ptr().cast(), address, bytes).result());
        // No `Drop` frees a raw allocation, so a failed copy must not return before this.
        copied.and(cuMemFree_v2(address).result())?;
    }
    Ok(returned)
}
