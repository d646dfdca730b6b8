//! Asks for a device's attributes, and puts them in words.

use cust::device::DeviceAttribute::{self, *};
use harness::{Gpu, Result};
use simt_host::Attribute;

use crate::cores;

/// For what the driver gives as 0, such as the clock of a device that has none.
const NOT_KNOWN: &str = "not known";

/// Each fact's name and value.
pub(crate) fn of(gpu: &Gpu) -> Result<Vec<(&'static str, String)>> {
    let device = gpu.device();
    let get = |attribute| device.get_attribute(attribute);
    let number = |attribute| get(attribute).map(|value| value.to_string());
    let size = |attribute| get(attribute).map(bytes);
    let flag = |attribute| get(attribute).map(yes_or_no);
    let sides = |attributes: &[DeviceAttribute]| {
        let sides: Result<Vec<_>, _> = attributes.iter().copied().map(number).collect();
        sides.map(|sides| sides.join(" × "))
    };

    let memory = device.total_memory()?;
    let multiprocessors = get(MultiprocessorCount)?;
    let clock = get(ClockRate)?;
    let memory_clock = get(MemoryClockRate)?;
    let bus = get(GlobalMemoryBusWidth)?;
    let megahertz = |kilohertz| known(kilohertz, format!("{} MHz", kilohertz / 1000));
    // The memory moves data on both edges of its clock.
    let peak = 2.0 * f64::from(memory_clock) * 1e3 * f64::from(bus) / 8.0 / 1e9;
    let cores = match cores::per_multiprocessor(gpu.sm()) {
        // A device with no clock only poses as a card of this SM, and does not have its cores.
        Some(each) => {
            known(clock, format!("{} ({each} per multiprocessor)", each * multiprocessors))
        }
        None => "unknown".into(),
    };
    let mode = match get(ComputeMode)? {
        0 => "default".into(),
        2 => "prohibited".into(),
        3 => "exclusive process".into(),
        other => format!("mode {other}"),
    };
    let domain = get(PciDomainId)?;
    let pci_bus = get(PciBusId)?;
    let slot = get(PciDeviceId)?;
    let address = format!("{domain:08X}:{pci_bus:02X}:{slot:02X}.0");

    Ok(vec![
        ("name", device.name()?),
        ("PCI address", known(domain | pci_bus | slot, address)),
        ("compute capability", format!("{}.{}", gpu.sm() / 10, gpu.sm() % 10)),
        ("total memory", format!("{} MiB ({memory} bytes)", memory >> 20)),
        ("multiprocessors", multiprocessors.to_string()),
        ("cores", cores),
        ("clock", megahertz(clock)),
        ("memory clock", megahertz(memory_clock)),
        ("memory bus", known(bus, format!("{bus} bits"))),
        ("peak memory bandwidth", known(memory_clock.min(bus), format!("{peak:.1} GB/s"))),
        ("L2 cache", size(L2CacheSize)?),
        ("constant memory", size(TotalConstantMemory)?),
        ("shared memory per block", size(MaxSharedMemoryPerBlock)?),
        (
            "shared memory per block, opted in",
            bytes(Attribute::MaxSharedMemoryPerBlockOptIn.of(device)?),
        ),
        ("shared memory per multiprocessor", size(MaxSharedMemoryPerMultiprocessor)?),
        ("registers per block", number(MaxRegistersPerBlock)?),
        ("warp size", number(WarpSize)?),
        ("threads per block", number(MaxThreadsPerBlock)?),
        ("threads per multiprocessor", number(MaxThreadsPerMultiprocessor)?),
        ("largest block", sides(&[MaxBlockDimX, MaxBlockDimY, MaxBlockDimZ])?),
        ("largest grid", sides(&[MaxGridDimX, MaxGridDimY, MaxGridDimZ])?),
        ("largest 1D texture", number(MaximumTexture1DWidth)?),
        ("largest 2D texture", sides(&[MaximumTexture2DWidth, MaximumTexture2DHeight])?),
        (
            "largest 3D texture",
            sides(&[MaximumTexture3DWidth, MaximumTexture3DHeight, MaximumTexture3DDepth])?,
        ),
        (
            "largest layered 1D texture",
            sides(&[MaximumTexture1DLayeredWidth, MaximumTexture1DLayeredLayers])?,
        ),
        (
            "largest layered 2D texture",
            sides(&[
                MaximumTexture2DLayeredWidth,
                MaximumTexture2DLayeredHeight,
                MaximumTexture2DLayeredLayers,
            ])?,
        ),
        ("texture alignment", size(TextureAlignment)?),
        ("surface alignment", size(SurfaceAlignment)?),
        ("largest pitch", size(MaxPitch)?),
        ("copy engines", number(AsyncEngineCount)?),
        ("concurrent kernels", flag(ConcurrentKernels)?),
        ("time limit on kernels", flag(KernelExecTimeout)?),
        ("integrated with the host", flag(Integrated)?),
        ("maps host memory", flag(CanMapHostMemory)?),
        ("ECC", flag(EccEnabled)?),
        ("unified addressing", flag(UnifiedAddressing)?),
        ("managed memory", flag(ManagedMemory)?),
        ("compute preemption", flag(ComputePreemptionSupported)?),
        ("cooperative launch", yes_or_no(Attribute::CooperativeLaunch.of(device)?)),
        ("compute mode", mode),
    ])
}

/// `text`, unless the attribute that it rests on is 0.
fn known(attribute: i32, text: String) -> String {
    if attribute == 0 { NOT_KNOWN.into() } else { text }
}

fn bytes(value: i32) -> String {
    format!("{value} bytes")
}

fn yes_or_no(value: i32) -> String {
    if value == 0 { "no" } else { "yes" }.into()
}
