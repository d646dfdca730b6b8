//! What the system's driver has, asked without committing the process to that driver.

use std::ffi::CStr;
use std::fmt::Display;

use crate::calls::Devices;
use crate::library::Library;
use crate::{Code, DriverError, Outcome};

/// The system's driver and its GPUs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inventory {
    /// The name or path by which the library was loaded.
    pub library: &'static str,
    /// The newest CUDA that the driver supports, such as `13.0`.
    pub cuda_version: String,
    /// The GPUs, by number. There is at least one.
    pub cards: Vec<Card>,
}

/// One GPU.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    /// Its product name.
    pub name: String,
    /// Its SM, such as 90.
    pub sm: u32,
    /// Its UUID, as `nvidia-smi -L` prints it.
    pub uuid: String,
    /// Its PCI address.
    pub pci_address: String,
    /// How it failed to answer, if it did, as a GPU does that has fallen off the bus. The other fields
    /// are then empty, and it keeps its place so that the others keep their numbers.
    pub fault: Option<DriverError>,
}

/// Why there is no GPU to use.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unavailable {
    /// No driver is installed.
    #[error("no NVIDIA driver is installed")]
    NoDriver,
    /// The driver works, and sees no GPU.
    #[error("the NVIDIA driver sees no GPU")]
    NoGpu,
    /// A driver is installed, and does not work. The text has the cause and the fix.
    #[error("{0}")]
    Broken(String),
}

impl Unavailable {
    fn broken(cause: impl Display, fix: Option<&str>) -> Self {
        let fix = fix.unwrap_or("reboot if it was just updated, or else reinstall it");
        Self::Broken(format!("the NVIDIA driver is installed but does not work ({cause}); {fix}"))
    }
}

impl From<DriverError> for Unavailable {
    fn from(error: DriverError) -> Self {
        let fix = error.code().fix_for_machine();
        match error.code() {
            Code::NO_DEVICE => Self::NoGpu,
            Code::STUB_LIBRARY => Self::Broken(format!("{error}; {}", fix.unwrap_or_default())),
            _ => Self::broken(error, fix),
        }
    }
}

impl Inventory {
    /// Loads and initialises the system's driver.
    pub fn take() -> Result<Self, Unavailable> {
        let library = Library::get().map_err(|reason| Unavailable::broken(reason, None))?;
        let library = library.ok_or(Unavailable::NoDriver)?;
        let mut version = 0;
        let mut count = 0;
        // SAFETY: it takes no pointer.
        ask("cuInit", unsafe { library.cuInit(0) })?;
        // SAFETY: it writes one integer.
        ask("cuDriverGetVersion", unsafe { library.cuDriverGetVersion(&mut version) })?;
        // SAFETY: it writes one integer.
        ask("cuDeviceGetCount", unsafe { library.cuDeviceGetCount(&mut count) })?;
        let describe = |number| Card::describe(library, number).unwrap_or_else(Card::lost);
        let cards: Vec<_> = (0..count).map(describe).collect();
        if cards.is_empty() {
            return Err(Unavailable::NoGpu);
        }
        let cuda_version = format!("{}.{}", version / 1000, version % 1000 / 10);
        Ok(Self { library: library.name, cuda_version, cards })
    }
}

impl Card {
    fn lost(fault: DriverError) -> Self {
        let empty = String::new;
        Self { name: empty(), sm: 0, uuid: empty(), pci_address: empty(), fault: Some(fault) }
    }

    fn describe(library: &Library, number: i32) -> Result<Self, DriverError> {
        const CAPABILITY: [u32; 2] = [75, 76];
        let mut device = 0;
        let mut capability = [0; 2];
        let mut name = [0u8; 256];
        let mut pci = [0u8; 32];
        let mut uuid = [0; 16];
        // SAFETY: it writes one integer.
        ask("cuDeviceGet", unsafe { library.cuDeviceGet(&mut device, number) })?;
        // SAFETY: the buffer is longer than stated.
        ask("cuDeviceGetName", unsafe {
            library.cuDeviceGetName(name.as_mut_ptr().cast(), 255, device)
        })?;
        // SAFETY: the buffer is longer than stated.
        ask("cuDeviceGetPCIBusId", unsafe {
            library.cuDeviceGetPCIBusId(pci.as_mut_ptr().cast(), 31, device)
        })?;
        // SAFETY: it writes 16 bytes.
        ask("cuDeviceGetUuid", unsafe { library.cuDeviceGetUuid(&mut uuid, device) })?;
        for (part, attribute) in capability.iter_mut().zip(CAPABILITY) {
            // SAFETY: it writes one integer.
            ask("cuDeviceGetAttribute", unsafe {
                library.cuDeviceGetAttribute(part, attribute, device)
            })?;
        }
        let text = |bytes| {
            CStr::from_bytes_until_nul(bytes).unwrap_or_default().to_string_lossy().into_owned()
        };
        let hex = format!("{:032x}", u128::from_be_bytes(uuid));
        Ok(Self {
            name: text(&name),
            sm: (capability[0] * 10 + capability[1]) as u32,
            uuid: format!(
                "GPU-{}-{}-{}-{}-{}",
                &hex[..8],
                &hex[8..12],
                &hex[12..16],
                &hex[16..20],
                &hex[20..]
            ),
            pci_address: text(&pci),
            fault: None,
        })
    }
}

fn ask(call: &'static str, outcome: Outcome) -> Result<(), DriverError> {
    outcome.map_err(|refusal| DriverError { call, refusal })
}
