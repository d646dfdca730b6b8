//! Filters a signal by FFT, with the data spread over several GPUs.
//!
//! cuFFT allocates a part of each array on each GPU, and exchanges data between them as it transforms.
//! The step between the transforms is ours, so it takes a launch on each GPU, on that GPU's part.

use std::process::ExitCode;

use cuda_libraries::cufft::Direction::{Forward, Inverse};
use cuda_libraries::cufft::MultiGpuFft;
use fft_trial::{Lengths, Spreading, stream_on_each};
use harness::{Gpu, LaunchConfig, Report, Result};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    lengths: Lengths,

    #[command(flatten)]
    spreading: Spreading,
}

/// cuFFT spreads only powers of two, and no shorter ones than this over eight GPUs.
const SHORTEST: usize = 128;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let convolution = args.lengths.convolution(gpu, 1018)?;
    let len = convolution.least_len().next_power_of_two().max(SHORTEST);

    // 1. Plan for a list of GPUs.
    let all = gpu.all()?;
    let gpus = args.spreading.choose(&all, report)?;
    let devices: Vec<&simt_host::Gpu> = gpus.iter().map(|&gpu| &**gpu).collect();
    let plan = MultiGpuFft::new(&devices, &[len])?;

    // 2. Upload and transform. A spectrum comes out shuffled, and the inverse needs it in order.
    let mut signal = plan.upload(&convolution.padded_signal(len))?;
    let mut filter = plan.upload(&convolution.padded_filter(len))?;
    signal.transform(Forward)?;
    filter.transform(Forward)?;
    let mut signal = signal.into_natural_order()?;
    let mut filter = filter.into_natural_order()?;

    // 3. Both spectra are split alike, so each GPU has all that it needs to multiply its parts. The scope
    //    waits only at its end, so the GPUs work at the same time.
    let mut signal_parts = signal.parts()?;
    let filter_parts = filter.parts()?;
    let streams = stream_on_each(&gpus)?;
    let scale = 1.0 / len as f32;
    simt_host::scope(|scope| {
        for (i, part) in signal_parts.iter_mut().enumerate() {
            gpus[i].make_current()?;
            let multiply = gpus[i].kernel(kernels::multiply)?;
            let config = LaunchConfig::covering(part.elements.len(), 256);
            let arguments = (&filter_parts[i].elements, scale, &mut part.elements);
            scope.launch(&multiply, config, &streams[i], arguments)?;
        }
        Ok(())
    })?;

    // 4. Transform back. The download puts the result in order.
    signal.transform(Inverse)?;
    convolution.check(report, "the filtered signal", &signal.download()?);
    Ok(())
}
