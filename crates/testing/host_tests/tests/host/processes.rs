//! Another process changes this one's memory. Each test starts itself again as that process, with the
//! file descriptor as its standard input.

use std::os::fd::{AsFd, OwnedFd};
use std::process::Command;
use std::{env, io, thread};

use cust::prelude::*;
use simt_host::ErrorKind::InvalidArgument;
use simt_host::virtual_memory::{PhysicalMemory, Properties, VirtualBuffer};
use simt_host::{Gpu, MemoryPool, Result};

use crate::{append_on, assert_fails, new_stream};

/// It is set only in the second process, to what that needs beside the descriptor.
const MESSAGE: &str = "HOST_TESTS_MESSAGE";

fn run_again(descriptor: OwnedFd, message: String) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]);
    let output = command.env(MESSAGE, message).stdin(descriptor).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

fn mapped(gpu: &Gpu, memory: PhysicalMemory) -> Result<VirtualBuffer<u32>> {
    let mut buffer = VirtualBuffer::reserve(gpu, memory.bytes())?;
    buffer.map(memory)?;
    buffer.grant_access(gpu)?;
    buffer.resize(2)?;
    Ok(buffer)
}

#[test]
fn physical_memory_is_shared() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let properties = Properties::on(&gpu)?.shareable()?;
    let bytes = properties.granularity()?;
    if env::var(MESSAGE).is_ok() {
        // SAFETY: the first process made it with this size, and only waits meanwhile.
        let memory = unsafe { PhysicalMemory::import(&gpu, io::stdin().as_fd(), bytes) }?;
        return append_on(&gpu, &mut *mapped(&gpu, memory)?, 3);
    }

    let memory = PhysicalMemory::new(properties, bytes)?;
    let descriptor = memory.export()?;
    let mut numbers = mapped(&gpu, memory)?;
    numbers.copy_from(&[1, 2])?;
    gpu.synchronize()?;
    run_again(descriptor, bytes.to_string());
    assert_eq!(numbers.as_host_vec()?, [13, 23]);
    Ok(())
}

#[test]
fn a_pool_is_shared_and_then_one_of_its_buffers() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let stream = new_stream()?;
    if let Ok(handle) = env::var(MESSAGE) {
        let pool = MemoryPool::import(&gpu, io::stdin().as_fd())?;
        assert_fails(pool.allocate::<u32>(1, &stream), InvalidArgument, "imported pool");
        // SAFETY: it is the first process's handle, and that only waits meanwhile.
        let mut numbers = unsafe { pool.open(handle.parse()?, &stream) }?;
        return append_on(&gpu, &mut numbers, 3);
    }

    let pool = MemoryPool::shareable(&gpu)?;
    let descriptor = pool.export()?;
    let mut private = pool.allocate::<u32>(2, &stream)?;
    let mut shared = pool.allocate::<u32>(2, &stream)?;
    private.copy_from(&[8, 9])?;
    shared.copy_from(&[1, 2])?;
    gpu.synchronize()?;
    run_again(descriptor, shared.handle()?.to_string());
    assert_eq!([private.as_host_vec()?, shared.as_host_vec()?], [[8, 9], [13, 23]]);
    Ok(())
}

#[test]
fn only_a_shareable_pool_exports() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let stream = new_stream()?;
    for pool in [MemoryPool::default_of(&gpu)?, MemoryPool::new(&gpu)?] {
        assert_fails(pool.export(), InvalidArgument, "`MemoryPool::shareable`");
        assert_fails(
            pool.allocate::<u8>(1, &stream)?.handle(),
            InvalidArgument,
            "`MemoryPool::shareable`",
        );
    }
    Ok(())
}
