//! Copies the same number of bytes as arrays of ten different structs.
//!
//! A struct's alignment decides how wide its loads and stores can be. In the output, compare each
//! struct with the next one of the same size: they differ only in `#[repr(align)]`.

use std::fmt::Debug;
use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::Rng;
use simt::{Element, Kernel, View, ViewMut};
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Bytes to copy, rounded up to whole structs [default: 2^27, or 2^20 on the CPU device]
    #[arg(long, value_parser = count(1usize..))]
    bytes: Option<usize>,
}

type CopyKernel<T> = fn() -> Kernel<(View<T>, ViewMut<T>)>;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let bytes = args.bytes.unwrap_or(gpu.default_size(1 << 27, 1 << 20));
    gpu.require_memory("--bytes", bytes, 2)?;

    let times = [
        copy(kernels::copy_byte, bytes, gpu, report)?,
        copy(kernels::copy_pixel, bytes, gpu, report)?,
        copy(kernels::copy_aligned_pixel, bytes, gpu, report)?,
        copy(kernels::copy_pair, bytes, gpu, report)?,
        copy(kernels::copy_aligned_pair, bytes, gpu, report)?,
        copy(kernels::copy_triple, bytes, gpu, report)?,
        copy(kernels::copy_quad, bytes, gpu, report)?,
        copy(kernels::copy_aligned_quad, bytes, gpu, report)?,
        copy(kernels::copy_octet, bytes, gpu, report)?,
        copy(kernels::copy_aligned_octet, bytes, gpu, report)?,
    ];
    // Each byte is read once and written once.
    report.steps(2 * bytes, &times)
}

/// Copies random structs and checks them. Gives a name for their layout, and the median time.
fn copy<T: Element + Default + PartialEq + Debug>(
    kernel: CopyKernel<T>,
    bytes: usize,
    gpu: &Gpu,
    report: &mut Report,
) -> Result<(String, Duration)> {
    let mut structs = vec![T::default(); bytes.div_ceil(size_of::<T>())];
    harness::rng(1).fill_bytes(bytemuck::cast_slice_mut(&mut structs));
    // Every allocation starts at a multiple of 256 bytes, but the kernel's compiler cannot know that.
    let from = DeviceBuffer::from_slice(&structs)?;
    let mut to = harness::poisoned(structs.len())?;

    let kernel = gpu.kernel(kernel)?;
    let config = LaunchConfig::covering(structs.len(), 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let to = scope.lend(&mut to);
        for _ in 0..gpu.default_size(11, 3) {
            timer.time(|| scope.launch(&kernel, config, &stream, (&from, to)))?;
        }
        Ok(())
    })?;
    let time = timer.median()?;

    let name = format!("size {}, align {}", size_of::<T>(), align_of::<T>());
    report.check_each(&name, &to.as_host_vec()?, |i| structs[i]);
    Ok((name, time))
}
