//! A context belongs to no thread. Each thread has a stack of them, and its calls go to the top one.
//!
//! Several threads for each GPU push its context, work in it at the same time, and pop it. In the
//! output, see that a thread has the context only between the two.

use std::ffi::c_void;
use std::process::ExitCode;
use std::ptr::{null_mut, without_provenance_mut};
use std::thread;

use anyhow::anyhow;
use cuda_loader::calls::cuLaunchKernel;
use cuda_loader::layouts::launch_extra;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Report, Result, count};
use simt::ViewMut;

#[derive(clap::Args)]
struct Args {
    /// Threads on the host for each device
    #[arg(long, visible_alias = "n", default_value_t = 2, value_parser = count(1..=15u32))]
    numthreads: u32,
}

const LABELS: u32 = 32;

type Label<'gpu> = Function<'gpu, (ViewMut<u32>, u32, u32)>;

/// What one thread saw.
struct Visit {
    device: u32,
    thread: u32,
    /// Whether the context was current before the push, after it, and after the pop.
    was_current: [bool; 3],
    by_array: Vec<u32>,
    by_buffer: Vec<u32>,
}

/// The arguments of `label` as the kernel has them: each at the next multiple of its alignment.
#[repr(C)]
struct Packed {
    /// A view is an address and a length.
    labels: u64,
    len: usize,
    device: u32,
    host_thread: u32,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // 1. Open each device's context, and load the kernel. A module belongs to the context, so any
    //    thread can use it.
    let gpus = gpu.all()?;
    let kernels = gpus.iter().map(|gpu| gpu.kernel(kernels::label)).collect::<Result<Vec<_>>>()?;

    // 2. Start the threads. A new thread has no context.
    let visits = thread::scope(|scope| {
        let mut threads = Vec::new();
        for (gpu, label) in gpus.iter().zip(&kernels) {
            threads.extend(
                (1..=args.numthreads).map(|number| scope.spawn(move || visit(gpu, label, number))),
            );
        }
        let ended = threads
            .into_iter()
            .map(|thread| thread.join().map_err(|_| anyhow!("a thread panicked"))?);
        ended.collect::<Result<Vec<Visit>>>()
    })?;

    let mut expected = Vec::new();
    let mut rows = Vec::new();
    for Visit { device, thread, was_current, by_array, .. } in &visits {
        for index in 0..LABELS {
            expected.push(format!("{device}{thread:03}{index:03}").parse::<u32>()?);
        }
        let [before, between, after] =
            was_current.map(|is| if is { "yes" } else { "no" }.to_owned());
        rows.push([
            device.to_string(),
            thread.to_string(),
            before,
            between,
            after,
            by_array[0].to_string(),
        ]);
    }
    report.table(["device", "thread", "current at first", "pushed", "popped", "first label"], rows);

    let stacks: Vec<_> = visits.iter().map(|visit| visit.was_current).collect();
    let by_array: Vec<_> = visits.iter().flat_map(|visit| visit.by_array.clone()).collect();
    let by_buffer: Vec<_> = visits.iter().flat_map(|visit| visit.by_buffer.clone()).collect();
    report.check_each("current only while pushed", &stacks, |_| [false, true, false]);
    report.check_each("arguments in an array", &by_array, |i| expected[i]);
    report.check_each("arguments in a buffer", &by_buffer, |i| expected[i]);
    Ok(())
}

/// One thread's whole life.
fn visit(gpu: &Gpu, label: &Label<'_>, thread: u32) -> Result<Visit> {
    let device = gpu.device().as_raw() as u32;
    let before = gpu.is_current();

    // 3. Push the context. Other threads may have it at the same time.
    let pushed = gpu.push_current()?;
    let between = gpu.is_current();
    let by_array = launch_with_array(label, device, thread)?;
    let by_buffer = launch_with_buffer(label, device, thread)?;

    // 4. Pop it, which leaves the thread as it was. Its buffers and streams have been dropped by now.
    pushed.pop()?;
    Ok(Visit {
        device,
        thread,
        was_current: [before, between, gpu.is_current()],
        by_array,
        by_buffer,
    })
}

/// The usual way, which `run` takes: the driver gets a pointer to each argument, and lays them out.
fn launch_with_array(label: &Label<'_>, device: u32, thread: u32) -> Result<Vec<u32>> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut labels = harness::poisoned::<u32>(LABELS as usize)?;
    label.run(LaunchConfig::new(1, LABELS), &stream, (&mut labels, device, thread))?;
    Ok(labels.as_host_vec()?)
}

/// The other way: the program lays them out itself, and the driver copies that buffer as it is.
fn launch_with_buffer(label: &Label<'_>, device: u32, host_thread: u32) -> Result<Vec<u32>> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let labels = harness::poisoned::<u32>(LABELS as usize)?;
    let mut packed =
        Packed { labels: labels.as_device_ptr().as_raw(), len: labels.len(), device, host_thread };
    let mut bytes = size_of::<Packed>();
    let mut extra: [*mut c_void; 5] = [
        without_provenance_mut(launch_extra::BUFFER),
        (&raw mut packed).cast(),
        without_provenance_mut(launch_extra::BUFFER_BYTES),
        (&raw mut bytes).cast(),
        without_provenance_mut(launch_extra::END),
    ];
    let function = label.raw().to_raw().cast();
    let queue = stream.as_inner().cast();
    // SAFETY: `Packed` is the kernel's list of parameters, and `labels` outlives the wait below.
    unsafe {
        cuLaunchKernel(function, 1, 1, 1, LABELS, 1, 1, 0, queue, null_mut(), extra.as_mut_ptr())
    }
    .result()?;
    stream.synchronize()?;
    Ok(labels.as_host_vec()?)
}
