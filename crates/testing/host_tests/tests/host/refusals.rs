//! The CPU device refuses the raw calls that NVIDIA's driver refuses, with the same codes.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::ptr::{null_mut, without_provenance_mut};

use cuda_loader::calls::*;
use cuda_loader::layouts::handle_type::FILE_DESCRIPTOR;
use cuda_loader::layouts::{IpcHandle, Location, MemoryAccess, PhysicalProperties, launch_extra};
use cuda_loader::{Code, Status};
use cust::prelude::*;
use host_tests::CODE;
use simt_host::virtual_memory::Properties;
use simt_host::{Gpu, Result};

const INVALID: Option<Code> = Some(Code::INVALID_VALUE);
const ACCEPTED: Option<Code> = None;

/// Collects the calls that end otherwise than expected, so that one run shows them all.
#[derive(Default)]
struct Surprises(Vec<String>);

impl Surprises {
    fn expect(&mut self, case: &str, status: Status, expected: Option<Code>) {
        let actual = status.result().err().map(|error| error.code());
        if actual != expected {
            self.0.push(format!("{case}: {actual:?}, not {expected:?}"));
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

fn access(gpu: &Gpu, flags: u32) -> MemoryAccess {
    MemoryAccess { location: Location::device(gpu.device().as_raw()), flags }
}

#[test]
fn virtual_memory() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let unit = Properties::on(&gpu)?.granularity()?;
    let open = access(&gpu, MemoryAccess::READ_WRITE);
    let properties = PhysicalProperties {
        allocation_type: PhysicalProperties::PINNED,
        location: open.location,
        ..PhysicalProperties::default()
    };
    let mut memory = 0;
    let mut start = 0;
    let mut descriptor = 0;
    let mut calls = Surprises::default();
    // SAFETY: each pointer is to a local of the right type, and no kernel uses the memory.
    unsafe {
        calls.expect("no memory", cuMemCreate(&mut memory, 0, &properties, 0), INVALID);
        calls.expect("an odd size", cuMemCreate(&mut memory, unit / 2, &properties, 0), INVALID);
        calls.expect("no addresses", cuMemAddressReserve(&mut start, 0, 0, 0, 0), INVALID);
        calls.expect("odd addresses", cuMemAddressReserve(&mut start, unit / 2, 0, 0, 0), INVALID);
        calls.expect("an odd alignment", cuMemAddressReserve(&mut start, unit, 3, 0, 0), INVALID);
        cuMemCreate(&mut memory, 2 * unit, &properties, 0).result()?;
        cuMemAddressReserve(&mut start, 4 * unit, 0, 0, 0).result()?;
        let at = |units: usize| start + (units * unit) as u64;

        let place = (&raw mut descriptor).cast();
        let exported = cuMemExportToShareableHandle(place, memory, FILE_DESCRIPTOR, 0);
        calls.expect("exporting plain memory", exported, INVALID);
        calls.expect("access to no memory", cuMemSetAccess(start, unit, &open, 1), INVALID);
        calls.expect("an odd address", cuMemMap(start + 4096, 2 * unit, 0, memory, 0), INVALID);
        let partly = cuMemMap(start, unit, 0, memory, 0);
        calls.expect("mapping a part", partly, Some(Code::NOT_SUPPORTED));
        cuMemMap(start, 2 * unit, 0, memory, 0).result()?;
        calls.expect("mapping over it", cuMemMap(at(1), 2 * unit, 0, memory, 0), INVALID);
        calls.expect("a fill with no access", cuMemsetD8_v2(start, 0, 1), INVALID);
        calls.expect("access to a part", cuMemSetAccess(start, unit, &open, 1), INVALID);
        calls.expect("access past it", cuMemSetAccess(start, 3 * unit, &open, 1), INVALID);
        cuMemSetAccess(start, 2 * unit, &open, 1).result()?;
        calls.expect("releasing it while mapped", cuMemRelease(memory), ACCEPTED);
        calls.expect("a fill", cuMemsetD8_v2(start, 0, 2 * unit), ACCEPTED);
        calls.expect("a fill past it", cuMemsetD8_v2(at(1), 0, 2 * unit), INVALID);
        cuCtxSynchronize().result()?;
        calls.expect("unmapping a part", cuMemUnmap(start, unit), INVALID);
        calls.expect("freeing mapped addresses", cuMemAddressFree(start, 4 * unit), INVALID);
        calls.expect("unmapping", cuMemUnmap(start, 2 * unit), ACCEPTED);
        calls.expect("freeing a part", cuMemAddressFree(start, unit), INVALID);
        calls.expect("freeing", cuMemAddressFree(start, 4 * unit), ACCEPTED);
    }
    calls.assert_none();
    Ok(())
}

#[test]
fn pools() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let plain = DeviceBuffer::<u8>::zeroed(1)?;
    let mut pool = null_mut();
    let mut descriptor = 0;
    let mut handle = IpcHandle([0; 64]);
    let mut calls = Surprises::default();
    // SAFETY: each pointer is to a local of the right type.
    unsafe {
        cuDeviceGetDefaultMemPool(&mut pool, gpu.device().as_raw()).result()?;
        calls.expect("destroying the default pool", cuMemPoolDestroy(pool), INVALID);
        let place = (&raw mut descriptor).cast();
        let exported = cuMemPoolExportToShareableHandle(place, pool, FILE_DESCRIPTOR, 0);
        calls.expect("exporting it", exported, INVALID);
        let closed = cuMemPoolSetAccess(pool, &access(&gpu, MemoryAccess::NONE), 1);
        calls.expect("closing it to its own device", closed, Some(Code::INVALID_DEVICE));
        let exported = cuMemPoolExportPointer(&mut handle, plain.as_device_ptr().as_raw());
        calls.expect("exporting a pointer of no pool", exported, INVALID);
    }
    calls.assert_none();
    Ok(())
}

#[test]
fn a_descriptor_of_an_ordinary_file() -> Result<()> {
    let _gpu = Gpu::for_test()?;
    let file = File::open(std::env::current_exe().unwrap()).unwrap();
    let shared = without_provenance_mut(file.as_raw_fd() as usize);
    // SAFETY: each writes at most one handle.
    let [as_memory, as_pool] = unsafe {
        [
            cuMemImportFromShareableHandle(&mut 0, shared, FILE_DESCRIPTOR).result(),
            cuMemPoolImportFromShareableHandle(&mut null_mut(), shared, FILE_DESCRIPTOR, 0)
                .result(),
        ]
    };
    assert!(as_memory.is_err() && as_pool.is_err());
    Ok(())
}

#[test]
fn contexts() -> Result<()> {
    let _gpu = Gpu::for_test()?;
    let mut context = null_mut();
    let mut calls = Surprises::default();
    // SAFETY: each pointer is to a local, and the context is the one that was popped.
    unsafe {
        calls.expect("pushing no context", cuCtxPushCurrent_v2(null_mut()), INVALID);
        cuCtxPopCurrent_v2(&mut context).result()?;
        let popped = cuCtxPopCurrent_v2(&mut null_mut());
        calls.expect("popping an empty stack", popped, Some(Code::INVALID_CONTEXT));
        calls.expect("pushing it back", cuCtxPushCurrent_v2(context), ACCEPTED);
    }
    calls.assert_none();
    Ok(())
}

#[test]
fn packed_arguments() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let kernel = gpu.module(CODE)?.kernel(kernels::append_digit)?;
    let numbers = DeviceBuffer::from_slice(&[1u32])?;
    // A view's address and length, the digit with four bytes of padding, and the delay.
    let mut buffer = [numbers.as_device_ptr().as_raw(), 1, 7, 0, 0];
    let start = buffer.as_mut_ptr();
    let launch = |mut bytes: usize, in_array_too: bool| {
        let mut extra = [
            without_provenance_mut(launch_extra::BUFFER),
            start.cast(),
            without_provenance_mut(launch_extra::BUFFER_BYTES),
            (&raw mut bytes).cast(),
            without_provenance_mut(launch_extra::END),
        ];
        let mut array = [0, 1, 2, 3].map(|index| start.wrapping_add(index).cast());
        let array = if in_array_too { array.as_mut_ptr() } else { null_mut() };
        let function = kernel.raw().to_raw().cast();
        // SAFETY: both forms hold the kernel's arguments, and the download below waits for it.
        unsafe {
            cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, null_mut(), array, extra.as_mut_ptr())
        }
    };
    let mut calls = Surprises::default();
    calls.expect("both forms", launch(32, true), INVALID);
    calls.expect("too long a buffer", launch(40, false), Some(Code::LAUNCH_OUT_OF_RESOURCES));
    calls.expect("the buffer alone", launch(32, false), ACCEPTED);
    calls.assert_none();
    assert_eq!(numbers.as_host_vec()?, [17]);
    Ok(())
}
