//! Just enough of a driver to fail in chosen ways. `MOCK` names the way, and `MOCK_SM` the GPU.
//! In a way that starts with `two` there are two GPUs, of which the first may be lost or busy.
#![allow(non_snake_case)]

use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

fn fails(way: &str, code: u32) -> u32 {
    if std::env::var("MOCK").is_ok_and(|chosen| chosen == way) { code } else { 0 }
}

/// The code in a way such as `init-804`.
fn code_for(call: &str) -> u32 {
    let way = std::env::var("MOCK").unwrap();
    way.strip_prefix(call).map_or(0, |code| code.parse().unwrap())
}

/// In exclusive-process mode, one process at a time has the GPU. The file `MOCK_TURNS` is the lock, and
/// gets a line for each process that asks.
fn take_turn() -> u32 {
    static TURN: std::sync::OnceLock<(std::fs::File, u32)> = std::sync::OnceLock::new();
    let Ok(path) = std::env::var("MOCK_TURNS") else { return 0 };
    let ask = || {
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        let (line, code) = if file.try_lock().is_ok() { ("opened\n", 0) } else { ("refused\n", 46) };
        std::io::Write::write_all(&mut file, line.as_bytes()).unwrap();
        (file, code)
    };
    TURN.get_or_init(ask).1
}

static LOG: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());

macro_rules! calls {
    ($($name:ident($($parameter:tt: $type:ty),*) $body:block)*) => {
        $(#[unsafe(no_mangle)] unsafe extern "C" fn $name($($parameter: $type),*) -> u32 { unsafe { $body } })*
    };
}

calls! {
    cuInit() { fails("mismatch", 803) + fails("no-gpu", 100) + code_for("init-") }
    cuDriverGetVersion(version: *mut i32) { *version = 11_020 + (fails("new", 1_980) + fails("cdp", 1_980) + fails("event-new", 1_980) + fails("cdp-12.4", 1_020)) as i32; 0 }
    cuDeviceGetCount(count: *mut i32) { *count = 1 + i32::from(std::env::var("MOCK").unwrap().starts_with("two")); 0 }
    cuDeviceGet(device: *mut i32, number: i32) { *device = number; 0 }
    cuDeviceGetName(name: *mut [u8; 5]) { *name = *b"Mock\0"; 0 }
    cuDeviceGetPCIBusId() { 0 }
    cuDeviceGetUuid() { 0 }
    cuDeviceGetAttribute(value: *mut u32, attribute: u32, device: i32) {
        let sm: u32 = std::env::var("MOCK_SM").unwrap().parse().unwrap();
        *value = match attribute { 75 => sm / 10, 76 => sm % 10, 99 | 125 => 0, 133 => fails("cdp-mps", 1), _ => 1 - fails("not-cooperative", 1) };
        if device == 0 { fails("two-lost", 999) + fails("lost", 999) } else { 0 }
    }
    cuDevicePrimaryCtxRetain(context: *mut usize, device: i32) {
        *context = 1;
        code_for("context-") + take_turn() + if device == 0 { fails("two-busy", 46) } else { 0 }
    }
    cuCtxSynchronize() { code_for("wait-") }
    cuCtxGetDevice(device: *mut i32) { *device = 0; 0 }
    cuDevicePrimaryCtxRelease_v2() { 0 }
    cuCtxSetCurrent() { 0 }
    cuCtxGetCurrent(context: *mut usize) { *context = 1; 0 }
    cuEventCreate() { 0 }
    cuEventDestroy_v2() { 0 }
    cuModuleUnload() { 0 }
    cuMemGetInfo_v2(free: *mut usize) { *free = 48_000; 0 }
    cuCtxGetLimit(bytes: *mut usize) { *bytes = 1024; 0 }
    cuCtxSetLimit(_: u32, bytes: usize) { println!("a stack of {bytes}"); fails("no-room", 2) }
    cuModuleLoadDataEx() {
        std::thread::sleep(std::time::Duration::from_secs(fails("slow", 3).into()));
        222 - fails("old", 222) - fails("new", 222)
    }
    cuLinkCreate_v2(_: u32, _: usize, values: *mut *mut u8) { LOG.store(*values.add(2), Relaxed); 0 }
    cuLinkAddData_v2() { *LOG.load(Relaxed).cast() = *b"Unsupported .version 9.9\0"; 222 + fails("cdp-811", 811 - 222) }
    cuLinkDestroy() { 0 }
}
