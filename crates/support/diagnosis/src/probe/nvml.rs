//! NVIDIA's management library, which comes with the driver and is loaded at run time. Nothing here
//! changes a setting.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use libloading::Library;

use crate::protocol::Lack;

/// WSL keeps the driver in a folder that is not always on the library path.
const CANDIDATES: &[&str] = if cfg!(windows) {
    &["nvml.dll"]
} else {
    &["libnvidia-ml.so.1", "/usr/lib/wsl/lib/libnvidia-ml.so.1"]
};

static LIBRARY: LazyLock<Result<Library, Lack>> = LazyLock::new(load);

/// A pointer that only NVML follows, and that any thread may use.
type Handle = usize;

/// One GPU as NVML knows it. If NVML does not, every reading gives the reason.
pub(super) struct Nvml(Result<Handle, Lack>);

pub(super) struct RemappedRows {
    pub(super) for_corrected: u32,
    pub(super) for_uncorrected: u32,
    pub(super) is_pending: bool,
    pub(super) has_failed: bool,
}

/// Declares readings. Each names NVML's function, which takes the device, any `u32`s in the brackets,
/// and a pointer to the result.
macro_rules! readings {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident)?) -> $type:ty = $function:ident($($selector:expr),*);)*) => {$(
        $(#[$doc])*
        pub(super) fn $name(&self $(, $parameter: u32)?) -> Result<$type, Lack> {
            type Function = unsafe extern "C" fn(Handle, $(readings!(@u32 $selector),)* *mut $type) -> u32;
            let device = self.0.clone()?;
            let mut value = 0;
            // SAFETY: that is the function's type in `nvml.h`, and it writes one value.
            let code = unsafe { function::<Function>(stringify!($function))?(device, $($selector,)* &mut value) };
            outcome(stringify!($function), code).map(|()| value)
        }
    )*};
    (@u32 $selector:expr) => { u32 };
}

const CORRECTED: u32 = 0;
const UNCORRECTED: u32 = 1;
const SINCE_THE_DRIVER_LOADED: u32 = 0;
const DIE: u32 = 0;
const HARDWARE_SLOWDOWN: u32 = 1;
const SOFTWARE_SLOWDOWN: u32 = 3;
const SM_CLOCK: u32 = 1;

impl Nvml {
    /// NVML and CUDA number the GPUs differently, so it goes by the UUID.
    pub(super) fn find(uuid: &str) -> Self {
        Self(handle(uuid))
    }

    readings! {
        pcie_generation() -> u32 = nvmlDeviceGetCurrPcieLinkGeneration();
        pcie_width() -> u32 = nvmlDeviceGetCurrPcieLinkWidth();
        /// The most that both the card and its slot can do.
        most_pcie_generation() -> u32 = nvmlDeviceGetMaxPcieLinkGeneration();
        most_pcie_width() -> u32 = nvmlDeviceGetMaxPcieLinkWidth();
        pcie_replays() -> u32 = nvmlDeviceGetPcieReplayCounter();
        /// 1 if it is up.
        nvlink_state(link) -> u32 = nvmlDeviceGetNvLinkState(link);

        corrected_errors() -> u64 = nvmlDeviceGetTotalEccErrors(CORRECTED, SINCE_THE_DRIVER_LOADED);
        uncorrected_errors() -> u64 = nvmlDeviceGetTotalEccErrors(UNCORRECTED, SINCE_THE_DRIVER_LOADED);
        /// 1 if a page waits to be retired, which cards before Ampere do in place of remapping a row.
        retirement_pending() -> u32 = nvmlDeviceGetRetiredPagesPendingStatus();

        celsius() -> u32 = nvmlDeviceGetTemperature(DIE);
        /// From this temperature on, the driver lowers the clock.
        highest_working_celsius() -> u32 = nvmlDeviceGetTemperatureThreshold(SOFTWARE_SLOWDOWN);
        /// From this one on, the card does that by itself.
        slowdown_celsius() -> u32 = nvmlDeviceGetTemperatureThreshold(HARDWARE_SLOWDOWN);
        milliwatts() -> u32 = nvmlDeviceGetPowerUsage();
        most_milliwatts() -> u32 = nvmlDeviceGetEnforcedPowerLimit();
        default_most_milliwatts() -> u32 = nvmlDeviceGetPowerManagementDefaultLimit();
        megahertz() -> u32 = nvmlDeviceGetClockInfo(SM_CLOCK);
        /// A bit for each reason why the clock is below its highest.
        throttle_reasons() -> u64 = nvmlDeviceGetCurrentClocksThrottleReasons();
    }

    pub(super) fn remapped_rows(&self) -> Result<RemappedRows, Lack> {
        const NAME: &str = "nvmlDeviceGetRemappedRows";
        type Function = unsafe extern "C" fn(Handle, *mut u32, *mut u32, *mut u32, *mut u32) -> u32;
        let device = self.0.clone()?;
        let mut values = [0; 4];
        let [first, second, third, fourth] = &mut values;
        // SAFETY: that is the function's type in `nvml.h`, and it writes four integers.
        outcome(NAME, unsafe {
            function::<Function>(NAME)?(device, first, second, third, fourth)
        })?;
        let [for_corrected, for_uncorrected, pending, failed] = values;
        Ok(RemappedRows {
            for_corrected,
            for_uncorrected,
            is_pending: pending != 0,
            has_failed: failed != 0,
        })
    }
}

fn load() -> Result<Library, Lack> {
    const INIT: &str = "nvmlInit_v2";
    // SAFETY: loading NVIDIA's library runs only its own initialisers.
    let library = CANDIDATES.iter().find_map(|&name| unsafe { Library::new(name) }.ok());
    let absent = || {
        let fix = "a container needs `utility` in NVIDIA_DRIVER_CAPABILITIES";
        Lack::NotOffered(format!("NVML ({}) does not load; {fix}", CANDIDATES[0]))
    };
    let library = library.ok_or_else(absent)?;
    // SAFETY: that is the function's type in `nvml.h`, and it takes no pointer.
    outcome(INIT, unsafe { symbol::<unsafe extern "C" fn() -> u32>(&library, INIT)?() })?;
    Ok(library)
}

fn handle(uuid: &str) -> Result<Handle, Lack> {
    const NAME: &str = "nvmlDeviceGetHandleByUUID";
    type Function = unsafe extern "C" fn(*const c_char, *mut Handle) -> u32;
    let uuid = CString::new(uuid).unwrap_or_default();
    let mut handle = 0;
    // SAFETY: that is the function's type in `nvml.h`. It reads the text, and writes one handle.
    outcome(NAME, unsafe { function::<Function>(NAME)?(uuid.as_ptr(), &mut handle) })?;
    Ok(handle)
}

/// # Safety
///
/// `F` is the type of the function.
unsafe fn function<F: Copy>(name: &str) -> Result<F, Lack> {
    // SAFETY: the caller gives the type, and a static's library is never unloaded.
    unsafe { symbol(LIBRARY.as_ref().map_err(Lack::clone)?, name) }
}

/// # Safety
///
/// `F` is the type of the function, and the result is not used once the library has gone.
unsafe fn symbol<F: Copy>(library: &Library, name: &str) -> Result<F, Lack> {
    // SAFETY: the caller's promise.
    let symbol = unsafe { library.get::<F>(name) };
    symbol.map(|symbol| *symbol).map_err(|_| Lack::NotOffered(format!("this NVML has no `{name}`")))
}

/// Tells a reading that is not offered from one that fails because the GPU or the driver is ill.
fn outcome(function: &str, code: u32) -> Result<(), Lack> {
    let not_offered = |reason: &str| Err(Lack::NotOffered(reason.into()));
    let cause = match code {
        0 => return Ok(()),
        2 | 3 | 13 | 21 | 22 | 26 => return not_offered("NVML does not offer it for this GPU"),
        4 => return not_offered("NVML does not let this user read it"),
        6 => return not_offered("NVML does not know this GPU"),
        8 => ": the GPU's power cables are not all attached",
        9 => ": the driver is not loaded",
        14 => ": the GPU's infoROM is corrupted",
        15 => ": the GPU has fallen off the bus",
        16 => ": the GPU needs a reset",
        18 => ": NVML and the driver are of different versions; reboot if it was just updated",
        _ => "",
    };
    Err(Lack::Failed(format!("`{function}` failed with NVML error {code}{cause}")))
}
