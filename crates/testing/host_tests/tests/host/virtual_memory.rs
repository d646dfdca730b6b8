//! A virtual buffer spans its pieces, grows in place, and is open only to the devices that it names.

use cust::memory::mem_get_info;
use cust::prelude::*;
use host_tests::CODE;
use simt_host::ErrorKind::{InvalidArgument, KernelFailed, OutOfMemory, Unsupported};
use simt_host::peer::Access;
use simt_host::virtual_memory::{PhysicalMemory, Properties, VirtualBuffer};
use simt_host::{CpuConfig, Gpu, Profile, Result, Target};

use crate::{AT_ONCE, append_on, assert_fails, new_stream, one_thread, two_devices};

/// The least memory that `gpu` gives.
fn piece_on(gpu: &Gpu) -> Result<PhysicalMemory> {
    let properties = Properties::on(gpu)?;
    PhysicalMemory::new(properties, properties.granularity()?)
}

/// A buffer that holds a 1, with addresses to spare.
fn one_on(gpu: &Gpu) -> Result<VirtualBuffer<u32>> {
    let mut buffer = VirtualBuffer::reserve(gpu, 1 << 30)?;
    buffer.map(piece_on(gpu)?)?;
    buffer.grant_access(gpu)?;
    buffer.resize(1)?;
    buffer.copy_from(&[1])?;
    Ok(buffer)
}

/// Maps a second `piece`, and has a kernel on the current device `gpu` work across the seam.
fn grow_and_cross(gpu: &Gpu, piece: PhysicalMemory) -> Result<()> {
    let append = gpu.module(CODE)?.kernel(kernels::append_digit)?;
    let stream = new_stream()?;
    let mut buffer = one_on(gpu)?;
    let address = buffer.as_device_ptr();
    let seam = buffer.capacity();
    buffer.map(piece)?;
    buffer.resize(seam + 1)?;

    let mut across = [0; 2];
    simt_host::scope(|scope| {
        let numbers = scope.lend(&mut buffer).slice(seam - 1..seam + 1);
        scope.upload(numbers, &[2, 3], &stream)?;
        scope.launch(&append, one_thread(), &stream, (numbers, 4u32, AT_ONCE))?;
        scope.download(&mut across, numbers, &stream)
    })?;
    assert_eq!(across, [24, 34]);
    buffer.resize(1)?;
    assert_eq!((buffer.as_device_ptr(), buffer.as_host_vec()?), (address, vec![1]));
    drop(buffer);
    gpu.synchronize()
}

#[test]
fn a_buffer_grows_without_moving() -> Result<()> {
    let gpu = Gpu::for_test()?;
    grow_and_cross(&gpu, piece_on(&gpu)?)
}

#[test]
fn its_pieces_can_lie_on_several_devices() -> Result<()> {
    let (first, second) = two_devices()?;
    grow_and_cross(&second, piece_on(&first)?)
}

#[test]
fn another_device_needs_a_grant_and_not_peer_access() -> Result<()> {
    let (user, owner) = two_devices()?;
    let mut granted = one_on(&owner)?;
    let mut closed = one_on(&owner)?;
    granted.grant_access(&user)?;
    append_on(&user, &mut granted, 2)?;
    assert_eq!(granted.as_host_vec()?, [12]);

    let _access = Access::enable(&user, &owner)?;
    assert_fails(append_on(&user, &mut closed, 2), KernelFailed, "`grant_access`");
    Ok(())
}

#[test]
fn each_step_that_is_skipped_or_wrong_is_named() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let odd = PhysicalMemory::new(Properties::on(&gpu)?, 1000);
    assert_fails(odd, InvalidArgument, "multiple of the granularity");
    for bytes in [0, usize::MAX] {
        assert_fails(
            VirtualBuffer::<u8>::reserve(&gpu, bytes),
            InvalidArgument,
            "cannot be reserved",
        );
    }
    assert_fails(piece_on(&gpu)?.export(), InvalidArgument, "`shareable`");

    let mut buffer = VirtualBuffer::<u32>::reserve(&gpu, 1)?;
    assert_fails(buffer.resize(1), InvalidArgument, "map another piece");
    let foreign = piece_on(&Gpu::open(Target::cpu())?)?;
    assert_fails(buffer.map(foreign), InvalidArgument, "different drivers");
    buffer.map(piece_on(&gpu)?)?;
    assert_fails(buffer.resize(1), InvalidArgument, "`grant_access`");
    assert_fails(buffer.map(piece_on(&gpu)?), InvalidArgument, "reserve more");
    Ok(())
}

#[test]
fn memory_is_taken_by_pieces_and_lasts_while_it_is_mapped() -> Result<()> {
    let gpu = Gpu::open(Target::Cpu(CpuConfig::default().with_memory(3 << 20)))?;
    let buffer = one_on(&gpu)?;
    assert_eq!(mem_get_info()?.0, 1 << 20);
    assert_fails(piece_on(&gpu), OutOfMemory, "physical memory");
    drop(buffer);
    assert_eq!(mem_get_info()?.0, 3 << 20);
    Ok(())
}

#[test]
fn a_slice_that_outlives_its_buffer_is_refused_on_the_cpu_device() -> Result<()> {
    let gpu = Gpu::open(Target::cpu())?;
    let mut stale = *one_on(&gpu)?;
    assert_fails(append_on(&gpu, &mut stale, 2), KernelFailed, "already freed");
    Ok(())
}

#[test]
fn compression_is_granted_only_on_request_and_where_the_card_has_it() -> Result<()> {
    let gpu = Gpu::for_test()?;
    assert!(!piece_on(&gpu)?.is_compressible()?);
    let properties = Properties::on(&gpu)?.compressible()?;
    let piece = PhysicalMemory::new(properties, properties.granularity()?)?;
    assert!(piece.is_compressible()?);
    grow_and_cross(&gpu, piece)?;

    let turing =
        Gpu::open(Target::Cpu(CpuConfig::default().with_profile(Profile::of(75).unwrap())))?;
    assert_fails(Properties::on(&turing)?.compressible(), Unsupported, "no compressible memory");
    Ok(())
}
