//! One trial: what each step in the life of a graph costs.

use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use simt_host::graph::Executable;

use crate::gate::Gate;
use crate::shape::Shape;

/// An `api` time is that of the call alone, a `total` lasts until the graph has run, and a `device`
/// time leaves out the host.
pub(crate) const STEPS: [&str; 10] = [
    "capture",
    "instantiation",
    "first_launch_api",
    "first_launch_total",
    "repeat_launch_api",
    "repeat_launch_total",
    "first_launch_device",
    "repeat_launch_device",
    "upload_api",
    "upload_device",
];

#[derive(Clone, Copy)]
pub(crate) struct Trial {
    /// In the order of [`STEPS`].
    pub(crate) times: [Duration; STEPS.len()],
    pub(crate) gate_timeouts: u32,
}

impl Trial {
    pub(crate) fn run(
        shape: Shape,
        streams: &[Stream],
        gate: &mut Gate<'_>,
        gpu: &Gpu,
    ) -> Result<Self> {
        let empty = gpu.kernel(kernels::empty)?;
        let stream = &streams[0];

        // 1. Capture the graph, and have the driver check and prepare it.
        // SAFETY: the kernel takes no buffers.
        let node =
            |_, stream: &Stream| unsafe { empty.launch(LaunchConfig::new(1, 1), stream, ()) };
        let (graph, capture) = timed(|| shape.capture(streams, node));
        let graph = graph?;
        let (executable, instantiation) = timed(|| graph.instantiate());
        let executable = executable?;

        // 2. Launch it twice, by the host's clock. The first launch also uploads it to the device.
        let (first_api, first_total) = launch_and_wait(&executable, stream)?;
        let (repeat_api, repeat_total) = launch_and_wait(&executable, stream)?;

        // 3. Do the same with a new executable, by the device's clock.
        let executable = graph.instantiate()?;
        let first_device = gate.time(stream, || launch(&executable, stream))?;
        let repeat_device = gate.time(stream, || launch(&executable, stream))?;

        // 4. Upload a third by itself. A program can do that ahead, to take it out of the first launch.
        let executable = graph.instantiate()?;
        let mut upload_api = Duration::ZERO;
        let upload_device = gate.time(stream, || {
            let uploaded;
            (uploaded, upload_api) = timed(|| executable.upload(stream));
            uploaded
        })?;

        let times = [
            capture,
            instantiation,
            first_api,
            first_total,
            repeat_api,
            repeat_total,
            first_device,
            repeat_device,
            upload_api,
            upload_device,
        ];
        Ok(Self { times, gate_timeouts: gate.take_timeouts()? })
    }

    /// The mean times of some trials, and all their timeouts.
    pub(crate) fn mean(trials: &[Self]) -> Self {
        let total = |step: usize| trials.iter().map(|trial| trial.times[step]).sum::<Duration>();
        Self {
            times: std::array::from_fn(|step| total(step) / trials.len() as u32),
            gate_timeouts: trials
                .iter()
                .map(|trial| trial.gate_timeouts)
                .fold(0, u32::saturating_add),
        }
    }
}

/// The time until the call returns, and until the graph has run.
fn launch_and_wait(executable: &Executable, stream: &Stream) -> Result<(Duration, Duration)> {
    let start = Instant::now();
    launch(executable, stream)?;
    let call = start.elapsed();
    stream.synchronize()?;
    Ok((call, start.elapsed()))
}

fn launch(empty_kernels: &Executable, stream: &Stream) -> simt_host::Result<()> {
    // SAFETY: this file's graphs use no buffers, and the `Gpu` keeps their module.
    unsafe { empty_kernels.launch(stream) }
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
