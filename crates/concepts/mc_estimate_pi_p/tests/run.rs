//! Runs the sample and its kernel on the CPU device. `monte_carlo_trial` tests its checks.

use cust::prelude::*;
use harness::testing::failed_checks;
use monte_carlo_trial::pi::{Darts, Sampling, stored_points};
use simt::random::Philox;
use simt_host::{Gpu, GpuCode};

harness::library_tests!("cuRAND");

#[test]
fn the_kernel_is_right_around_the_size_of_a_block() -> simt_host::Result<()> {
    let gpu = Gpu::for_test()?;
    let count_hits = gpu.module(GpuCode::CPU_ONLY)?.kernel(kernels::count_hits::<f32>)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    for count in [1, 2047, 2049] {
        let darts = Darts { count, block_size: 64, sampling: Sampling::Random };
        let mut random = Philox::new(1, 0);
        let values: Vec<f32> = (0..2 * count).map(|_| random.uniform_f32()).collect();
        let coordinates = DeviceBuffer::from_slice(&values)?;
        let mut hits = simt_host::poisoned(darts.blocks())?;
        count_hits.run(darts.config(), &stream, (&coordinates, &mut hits))?;

        let hits = hits.as_host_vec()?;
        let failed =
            failed_checks(|report| darts.check::<f32>(report, &hits, stored_points(&values)));
        assert_eq!(failed, [""; 0]);
    }
    Ok(())
}
