//! Runs the sample and its kernel on the CPU device. `monte_carlo_trial` tests its checks.

use cust::prelude::*;
use harness::testing::failed_checks;
use monte_carlo_trial::pi::{Darts, Sampling, sobol_points, stored_points};
use simt::View2d;
use simt_host::{Gpu, GpuCode};

harness::library_tests!("cuRAND");

#[test]
fn the_kernel_is_right_around_the_size_of_a_block() -> simt_host::Result<()> {
    let gpu = Gpu::for_test()?;
    let count_hits = gpu.module(GpuCode::CPU_ONLY)?.kernel(kernels::count_hits::<f32>)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    for count in [1, 2047, 2049] {
        let darts = Darts { count, block_size: 64, sampling: Sampling::Sobol };
        let axis = |axis: usize| sobol_points().take(count).map(move |point| point[axis] as f32);
        let values: Vec<f32> = axis(0).chain(axis(1)).collect();
        let coordinates = DeviceBuffer::from_slice(&values)?;
        let mut hits = simt_host::poisoned(darts.blocks())?;
        count_hits.run(
            darts.config(),
            &stream,
            (View2d::args(&coordinates, [count, 2]), &mut hits),
        )?;

        let hits = hits.as_host_vec()?;
        let failed =
            failed_checks(|report| darts.check::<f32>(report, &hits, stored_points(&values)));
        assert_eq!(failed, [""; 0]);
    }
    Ok(())
}
