//! CUDA allocates memory and Vulkan imports it, to draw the random points of an estimate of π.
//!
//! This is `simple_vulkan` the other way round. An ordinary allocation cannot be exported, so the
//! memory comes from the *virtual memory* API. The circle covers π/4 of its square, and so about that
//! share of the points hit it.

mod check;

use std::process::ExitCode;

use check::Throw;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use simt::Element;
use simt_host::virtual_memory::{PhysicalMemory, Properties};
use viewer::vulkan::{Buffer, Interop, Layout, Look, Semaphores, Viewer};
use viewer::{Input, Setup};

#[derive(clap::Args)]
struct Args {
    /// How many points each frame has [default: 50000, or 10000 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(1..=1usize << 22))]
    points: Option<usize>,

    /// Which random points they are
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    view: viewer::vulkan::Flags,
}

const SETUP: Setup =
    Setup { title: "simple_vulkan_mmap", keys: "Space pauses.", size: [600, 600], frames: 8 };

const THREADS: u32 = 256;

/// The points of this many of the first frames are checked.
const CHECKED_FRAMES: usize = 16;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let len = args.points.unwrap_or(gpu.default_size(50_000, 10_000));
    let bytes_per_point = 2 * CHECKED_FRAMES * size_of::<([f32; 2], u32)>();
    gpu.require_memory_for([("--points", len)], |[len]| len * bytes_per_point)?;

    // 1. Allocate with CUDA, and have Vulkan import the memory as vertex buffers.
    let mut viewer = Viewer::open(gpu, args.view, SETUP, Semaphores::Timeline)?;
    let interop = viewer.interop();
    let points = shared_buffer(gpu, &interop, &vec![[f32::NAN; 2]; len])?;
    let flags = shared_buffer(gpu, &interop, &vec![u32::MAX; len])?;
    let dots = Layout::points(len).attribute(&points).attribute(&flags);
    let scene = viewer.scene(include_str!("dart.vert"), include_str!("dart.frag"), dots)?;
    let parameters = [len as f32, 0.0, 0.0, 0.0];
    let look = Look { background: [0.03, 0.04, 0.09], parameters, ..Look::default() };

    // No more blocks than the GPU holds at once. Their threads stride over the rest.
    let throw_darts = gpu.kernel(kernels::throw_darts)?;
    let blocks = throw_darts.resident_blocks(THREADS, 0)?.min((len as u32).div_ceil(THREADS));
    let config = LaunchConfig::new(blocks, THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut counter = DeviceBuffer::<u32>::zeroed(1)?;

    let mut is_paused = false;
    let mut throws = 0;
    let mut all_hits = 0;
    let mut snapshots = Vec::new();
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            is_paused ^= input == Input::Key(' ');
        }
        if is_paused {
            frame.draw(&scene, look)?;
            continue;
        }

        let mut hits = [0];
        let snapshot = simt_host::scope(|scope| {
            // 2. CUDA's turn. Vulkan needs only the points, so the count comes home after the signal.
            let counter = scope.lend(&mut counter);
            scope.set_zero(counter, &stream)?;
            let turn = interop.wait(scope, &stream)?;
            let arguments = (turn.lend(&points)?, turn.lend(&flags)?, counter, args.seed, throws);
            scope.launch(&throw_darts, config, &stream, arguments)?;
            turn.signal()?;

            // 3. Vulkan's turn. The kernel may still be running, and the semaphore holds these back.
            frame.draw(&scene, look)?;
            let is_checked = snapshots.len() < CHECKED_FRAMES;
            let snapshot =
                if is_checked { Some((points.download()?, flags.download()?)) } else { None };
            scope.download(&mut hits, counter, &stream)?;
            Ok(snapshot)
        })?;
        snapshots.extend(snapshot.map(|(points, flags)| (points, flags, hits[0])));
        throws += 1;
        all_hits += u64::from(hits[0]);
    }
    viewer.finish(report)?;

    // 4. Check what Vulkan saw, and the estimate from all the frames.
    let mut seen = Vec::new();
    for (points, flags, hits) in snapshots {
        seen.push(Throw { points: points.wait()?, flags: flags.wait()?, hits });
    }
    let darts = (throws * len as u64) as f64;
    let estimate = 4.0 * all_hits as f64 / darts;
    report.measure("points", darts, Unit::Count);
    report.measure("the estimate of pi", estimate, Unit::Ratio);
    check::throws(report, &seen, args.seed);
    check::estimate(report, estimate, darts);
    Ok(())
}

/// Allocates memory that can be exported, in whole pieces, and shares it with Vulkan.
fn shared_buffer<T: Element>(gpu: &Gpu, interop: &Interop, elements: &[T]) -> Result<Buffer<T>> {
    let properties = Properties::on(gpu)?;
    #[cfg(unix)]
    let properties = properties.shareable()?;
    let bytes = size_of_val(elements).next_multiple_of(properties.granularity()?);
    let memory = PhysicalMemory::new(properties, bytes)?;
    // This maps it for kernels, and exports it as a file descriptor for Vulkan.
    Ok(interop.buffer_in(gpu, memory, elements)?)
}
