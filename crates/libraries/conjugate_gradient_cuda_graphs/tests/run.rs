//! Runs the sample on the CPU device. `matrix_trial` tests its check.

harness::library_tests!("cuBLAS");

#[test]
fn refuses_bad_sizes() {
    harness::binary!().refuses("--n 0", "give a whole number");
}

#[test]
fn its_kernels_work_out_the_factors_in_a_captured_scope() -> simt_host::Result<()> {
    use cust::prelude::*;
    use simt_host::graph::Graph;
    use simt_host::{Gpu, GpuCode, LaunchConfig, Target};

    let gpu = Gpu::open(Target::cpu())?;
    let module = gpu.module(GpuCode::CPU_ONLY)?;
    let step_length = module.kernel(kernels::step_length)?;
    let turn = module.kernel(kernels::turn)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let outside = Stream::new(StreamFlags::NON_BLOCKING, None)?;
    let product = DeviceBuffer::from_slice(&[2.0f32])?;
    let mut scalars = DeviceBuffer::from_slice(&[8.0f32, 0.0, 0.0, 0.0])?;

    let graph = Graph::capture(&stream, |capture| {
        capture.scope(|scope| {
            let all = scope.lend(&mut scalars);
            let [rr, steps, beta] = [0..1, 1..3, 3..4].map(|part| all.slice(part));
            let config = LaunchConfig::new(1, 1);
            // It would run at once there, and nothing would wait for it.
            assert!(scope.set_zero(all, &outside).is_err());
            scope.launch(&step_length, config, &stream, (rr, &product, steps))?;
            scope.launch(&turn, config, &stream, (&product, rr, beta))
        })
    })?;
    assert_eq!(scalars.as_host_vec()?, [8.0, 0.0, 0.0, 0.0]);

    let executable = graph.instantiate()?;
    // SAFETY: both buffers outlive the wait on the next line.
    unsafe { executable.launch(&stream) }?;
    stream.synchronize()?;
    assert_eq!(scalars.as_host_vec()?, [2.0, 4.0, -4.0, 0.25]);
    Ok(())
}
