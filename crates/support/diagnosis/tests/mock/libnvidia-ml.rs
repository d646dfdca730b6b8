//! A stand-in for NVML, whose GPUs are healthy but for what `MOCK_NVML` says about the first.
//!
//! That is a list such as `celsius=95 width=!3`, where `!` gives an error code in the place of a value.
//! The name `all` stands for every reading.
#![allow(non_snake_case)]

use std::ffi::{CStr, c_char};

fn setting(name: &str) -> Option<String> {
    let list = std::env::var("MOCK_NVML").unwrap_or_default();
    list.split(' ').find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

unsafe fn give<T: std::str::FromStr>(gpu: usize, name: &str, healthy: T, out: *mut T) -> u32 {
    let given = setting(name).or(setting("all")).filter(|_| gpu == 0).unwrap_or_default();
    if let Some(code) = given.strip_prefix('!') {
        return code.parse().unwrap();
    }
    unsafe { out.write(given.parse().unwrap_or(healthy)) };
    0
}

macro_rules! calls {
    ($($name:ident($($parameter:tt: $type:ty),*) $body:block)*) => {
        $(#[unsafe(no_mangle)] unsafe extern "C" fn $name($($parameter: $type),*) -> u32 { unsafe { $body } })*
    };
}

calls! {
    nvmlInit_v2() { give(0, "init", 0, &mut 0) * u32::from(setting("init").is_some()) }
    nvmlDeviceGetHandleByUUID(uuid: *const c_char, gpu: *mut usize) {
        *gpu = usize::from(!CStr::from_ptr(uuid).to_bytes().ends_with(b"0"));
        0
    }
    nvmlDeviceGetCurrPcieLinkGeneration(gpu: usize, out: *mut u32) { give(gpu, "generation", 4, out) }
    nvmlDeviceGetMaxPcieLinkGeneration(gpu: usize, out: *mut u32) { give(gpu, "most_generation", 4, out) }
    nvmlDeviceGetCurrPcieLinkWidth(gpu: usize, out: *mut u32) { give(gpu, "width", 16, out) }
    nvmlDeviceGetMaxPcieLinkWidth(gpu: usize, out: *mut u32) { give(gpu, "most_width", 16, out) }
    nvmlDeviceGetPcieReplayCounter(gpu: usize, out: *mut u32) { give(gpu, "replays", 0, out) }
    nvmlDeviceGetNvLinkState(gpu: usize, link: u32, out: *mut u32) {
        if link < 12 { give(gpu, &format!("link{link}"), 1, out) } else { 2 }
    }
    nvmlDeviceGetTotalEccErrors(gpu: usize, kind: u32, since: u32, out: *mut u64) {
        if since == 0 { give(gpu, ["corrected", "uncorrected"][kind as usize], 0, out) } else { 2 }
    }
    nvmlDeviceGetRemappedRows(gpu: usize, corrected: *mut u32, uncorrected: *mut u32, pending: *mut u32, failed: *mut u32) {
        give(gpu, "rows", 0, corrected)
            .max(give(gpu, "uncorrected_rows", 0, uncorrected))
            .max(give(gpu, "pending", 0, pending))
            .max(give(gpu, "failed", 0, failed))
    }
    nvmlDeviceGetRetiredPagesPendingStatus(gpu: usize, out: *mut u32) { give(gpu, "retiring", 0, out) }
    nvmlDeviceGetTemperature(gpu: usize, _: u32, out: *mut u32) { give(gpu, "celsius", 60, out) }
    nvmlDeviceGetTemperatureThreshold(gpu: usize, kind: u32, out: *mut u32) {
        match kind { 1 => give(gpu, "slowdown", 92, out), 3 => give(gpu, "hottest", 87, out), _ => 2 }
    }
    nvmlDeviceGetPowerUsage(gpu: usize, out: *mut u32) { give(gpu, "milliwatts", 390_500, out) }
    nvmlDeviceGetEnforcedPowerLimit(gpu: usize, out: *mut u32) { give(gpu, "cap", 400_000, out) }
    nvmlDeviceGetPowerManagementDefaultLimit(gpu: usize, out: *mut u32) { give(gpu, "default_cap", 400_000, out) }
    nvmlDeviceGetClockInfo(gpu: usize, _: u32, out: *mut u32) { give(gpu, "megahertz", 1410, out) }
    // The power cap, which is no fault.
    nvmlDeviceGetCurrentClocksThrottleReasons(gpu: usize, out: *mut u64) { give(gpu, "reasons", 4, out) }
}
