//! Each CPU device has its own settings and its own failures, and memory outlives its device.

use cust::prelude::*;
use host_tests::{CODE, add_and_multiply};
use simt_host::ErrorKind::{InvalidArgument, KernelFailed, NoDevice, OutOfMemory};
use simt_host::{CpuConfig, Gpu, LaunchConfig, Profile, Result, Target, WriteCombined};

use crate::{assert_fails, new_stream, one_thread};

fn race(config: CpuConfig) -> Result<()> {
    let gpu = Gpu::open(Target::Cpu(config))?;
    let race = gpu.module(CODE)?.kernel(kernels::race)?;
    let mut value = DeviceBuffer::<u32>::zeroed(1)?;
    race.run(LaunchConfig::new(1, 64), &new_stream()?, (&mut value,))
}

#[test]
fn the_race_checker_is_a_setting_of_one_device() -> Result<()> {
    assert_fails(race(CpuConfig::default().with_check(true)), KernelFailed, "a race");
    race(CpuConfig::default())
}

#[test]
fn so_are_its_sm_and_its_memory() -> Result<()> {
    let turing = CpuConfig::default().with_profile(Profile::of(75).unwrap()).with_memory(1 << 20);
    assert_eq!(Gpu::open(Target::Cpu(turing))?.sm(), 75);
    let allocate = || Ok(DeviceBuffer::<u8>::zeroed(2 << 20)?);
    assert_fails(allocate(), OutOfMemory, "use a smaller size");

    assert_ne!(Gpu::open(Target::cpu())?.sm(), 75);
    allocate().map(drop)
}

#[test]
fn a_panic_names_its_line_and_ends_only_its_own_device() -> Result<()> {
    let healthy = Gpu::for_test()?;
    let doomed = Gpu::open(Target::cpu())?;
    {
        let copy = doomed.module(CODE)?.kernel(kernels::copy)?;
        let short = DeviceBuffer::<u32>::zeroed(1)?;
        let mut long = DeviceBuffer::<u32>::zeroed(2)?;
        let failed = copy.run(one_thread(), &new_stream()?, (&short, &mut long));
        assert_fails(failed, KernelFailed, "lib.rs:");
        assert_fails(doomed.synchronize(), KernelFailed, "`copy`");
    }

    healthy.make_current()?;
    let mut values = DeviceBuffer::from_slice(&[1])?;
    add_and_multiply(&healthy, &mut values, 1, 2, &new_stream()?)?;
    assert_eq!(values.as_host_vec()?, [4]);
    Ok(())
}

#[test]
fn a_kernel_is_refused_on_another_device() -> Result<()> {
    let first = Gpu::for_test()?;
    let apply = first.module(CODE)?.kernel(kernels::apply)?;
    let _second = Gpu::open(Target::cpu())?;
    let mut values = DeviceBuffer::<u32>::zeroed(1)?;
    let refused = apply.run(one_thread(), &new_stream()?, (&mut values,));
    assert_fails(refused, InvalidArgument, "`make_current`");
    Ok(())
}

#[test]
fn a_gpu_that_is_not_there_is_an_error() {
    assert_fails(Gpu::open(Target::Gpu(999)), NoDevice, "999");
}

#[test]
fn pinned_memory_outlives_its_gpu() -> Result<()> {
    let gpu = Gpu::for_test()?;
    // So large that a free would return its pages to the system.
    let mut memory = WriteCombined::new(1u32, 1 << 20)?;
    drop(gpu);
    memory[1 << 19] = 2;
    assert_eq!(memory[1 << 19] + memory[0], 3);
    Ok(())
}
