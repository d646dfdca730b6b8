//! `simt_host` as a user's tests meet it: in parallel in one process, each on a device of its own.
//! With `SIMT_TEST_DEVICE=gpu`, those that start with `Gpu::for_test` run on the GPU.

mod contexts;
mod devices;
mod graphs;
mod modules;
mod parameters;
mod pools;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(target_os = "linux")]
mod refusals;
mod scopes;
#[cfg(target_os = "linux")]
mod virtual_memory;

use cust::prelude::*;
use simt_host::{CpuConfig, ErrorKind, Gpu, LaunchConfig, Result, Target};

/// Long enough that the host would get ahead of a kernel that it did not wait for.
const SLOW: u64 = 20_000_000;
const AT_ONCE: u64 = 0;

fn one_thread() -> LaunchConfig {
    LaunchConfig::new(1, 1)
}

fn new_stream() -> Result<Stream> {
    Ok(Stream::new(StreamFlags::DEFAULT, None)?)
}

/// Two CPU devices of one driver, which looks for races. The second is current.
fn two_devices() -> Result<(Gpu, Gpu)> {
    let first = Gpu::open(Target::Cpu(CpuConfig::default().with_check(true).with_devices(2)))?;
    let second = first.open_sibling(1)?;
    Ok((first, second))
}

/// Appends `digit` to each of the `numbers`, with a kernel on `gpu`, which it makes current.
fn append_on(gpu: &Gpu, numbers: &mut DeviceSlice<u32>, digit: u32) -> Result<()> {
    gpu.make_current()?;
    let append = gpu.module(host_tests::CODE)?.kernel(kernels::append_digit)?;
    append.run(LaunchConfig::new(2, 32), &new_stream()?, (numbers, digit, AT_ONCE))
}

#[track_caller]
fn assert_fails<T>(result: Result<T>, kind: ErrorKind, phrase: &str) {
    let Err(error) = result else { panic!("it succeeded, and should say: {phrase}") };
    assert!(
        error.kind() == kind && error.to_string().contains(phrase),
        "{:?}: {error}",
        error.kind()
    );
}
