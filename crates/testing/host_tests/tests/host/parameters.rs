//! Grid constants, and how large a kernel's parameters can be.

use cust::prelude::*;
use host_tests::CODE;
use simt::{ViewMut, kernel};
use simt_host::ErrorKind::{InvalidArgument, Unsupported};
use simt_host::{CpuConfig, Gpu, GpuCode, LaunchConfig, Profile, Result, Target};

use crate::{assert_fails, new_stream, one_thread};

#[test]
fn grid_constants_are_found_wherever_they_stand() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let look_up = gpu.module(CODE)?.kernel(kernels::look_up)?;
    let squares: [u32; 900] = std::array::from_fn(|i| 10 * (i * i) as u32);
    let mut indices = DeviceBuffer::from_slice(&[0, 899, 7])?;
    let arguments = ([1u8, 2, 3, 4, 5], &mut indices, true, squares);
    look_up.run(LaunchConfig::new(1, 3), &new_stream()?, arguments)?;
    assert_eq!(indices.as_host_vec()?, [2, 2 * 8_082_015, 2 * 493]);
    Ok(())
}

#[kernel]
fn last_of_many(#[grid_constant] values: &[u32; 2000], last: ViewMut<u32>) {
    last.set(0, values[1999]);
}

#[test]
fn large_parameters_need_sm_70_and_a_driver_for_cuda_12_1() -> Result<()> {
    let launch = |sm, version| {
        let mut config = CpuConfig::default().with_profile(Profile::of(sm).unwrap());
        config.version = version;
        let gpu = Gpu::open(Target::Cpu(config))?;
        let kernel = gpu.module(GpuCode::CPU_ONLY)?.kernel(last_of_many)?;
        let mut last = DeviceBuffer::<u32>::zeroed(1)?;
        let values: [u32; 2000] = std::array::from_fn(|i| i as u32);
        kernel.run(one_thread(), &new_stream()?, (values, &mut last))?;
        Ok(last.as_host_vec()?)
    };
    assert_fails(launch(61, 12_010), Unsupported, "needs sm_70");
    assert_fails(launch(70, 12_000), InvalidArgument, "launching `last_of_many`");
    assert_eq!(launch(70, 12_010)?, [1999]);
    Ok(())
}
