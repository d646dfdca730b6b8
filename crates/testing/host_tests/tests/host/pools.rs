//! A pool's buffers work with safe launches, and its access rights are its own.

use cust::prelude::*;
use host_tests::CODE;
use simt_host::ErrorKind::{InvalidArgument, KernelFailed, OutOfMemory};
use simt_host::peer::Access;
use simt_host::{CpuConfig, Gpu, MemoryPool, Result, Target};

use crate::{append_on, assert_fails, new_stream, one_thread, two_devices};

#[test]
fn a_buffer_is_an_argument_in_any_stream() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let copy = gpu.module(CODE)?.kernel(kernels::copy)?;
    let pool = MemoryPool::new(&gpu)?;
    let stream = new_stream()?;
    let mut from = pool.allocate::<u32>(3, &stream)?;
    let mut to = pool.allocate::<u32>(3, &stream)?;
    from.copy_from(&[4, 5, 6])?;
    copy.run(one_thread(), &new_stream()?, (&from, &mut to))?;
    assert_eq!(to.as_host_vec()?, [4, 5, 6]);
    assert!(pool.has_access(&gpu)?);
    Ok(())
}

#[test]
fn each_pool_keeps_memory_by_its_own_threshold() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let stream = new_stream()?;
    let keeping = MemoryPool::new(&gpu)?;
    let releasing = MemoryPool::new(&gpu)?;
    keeping.set_release_threshold(u64::MAX)?;
    for pool in [&keeping, &releasing] {
        drop(pool.allocate::<u8>(1 << 20, &stream)?);
    }
    stream.synchronize()?;
    assert!(keeping.reserved_bytes()? >= 1 << 20);
    assert_eq!(releasing.reserved_bytes()?, 0);
    Ok(())
}

#[test]
fn an_empty_or_oversized_buffer_is_refused() -> Result<()> {
    let gpu = Gpu::open(Target::Cpu(CpuConfig::default().with_memory(1 << 20)))?;
    let pool = MemoryPool::new(&gpu)?;
    let stream = new_stream()?;
    assert_fails(pool.allocate::<u32>(0, &stream), InvalidArgument, "empty");
    assert_fails(pool.allocate::<u32>(usize::MAX, &stream), OutOfMemory, "from a pool");
    Ok(())
}

#[test]
fn a_grant_covers_earlier_and_later_buffers() -> Result<()> {
    let (user, owner) = two_devices()?;
    let pool = MemoryPool::default_of(&owner)?;
    let stream = new_stream()?;
    let earlier = pool.allocate(1, &stream)?;
    assert!(!pool.has_access(&user)?);
    pool.grant_access(&user)?;
    assert!(pool.has_access(&user)?);
    for mut numbers in [earlier, pool.allocate(1, &stream)?] {
        numbers.copy_from(&[1])?;
        append_on(&user, &mut numbers, 2)?;
        assert_eq!(numbers.as_host_vec()?, [12]);
    }
    user.synchronize()
}

#[test]
fn neither_peer_access_nor_another_pools_grant_opens_a_pool() -> Result<()> {
    let (user, owner) = two_devices()?;
    let pool = MemoryPool::new(&owner)?;
    let stream = new_stream()?;
    let mut numbers = pool.allocate(1, &stream)?;
    numbers.copy_from(&[1])?;
    MemoryPool::default_of(&owner)?.grant_access(&user)?;
    let _access = Access::enable(&user, &owner)?;
    assert_fails(append_on(&user, &mut numbers, 2), KernelFailed, "`grant_access`");
    Ok(())
}

#[test]
fn a_device_of_another_driver_gets_no_access() -> Result<()> {
    let pool = MemoryPool::new(&Gpu::for_test()?)?;
    let stranger = Gpu::open(Target::cpu())?;
    assert_fails(pool.grant_access(&stranger), InvalidArgument, "different drivers");
    Ok(())
}
