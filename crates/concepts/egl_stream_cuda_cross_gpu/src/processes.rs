//! How the two processes come to have the same stream.

use std::os::fd::AsFd;

use anyhow::{Context, ensure};
use crew::{Crew, Parent};
use cust::device::DeviceAttribute;
use graphics_interop::egl::Display;
use harness::{Gpu, Report, Result, Waived};

use crate::log::Log;
use crate::sides::{IN_FLIGHT, consume, produce};
use crate::{Args, Side, socket};

pub(crate) fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let worker_side = args.worker.map(|_| Side::Producer);
    let side = args.proctype.or(worker_side).unwrap_or(Side::Consumer);
    let other_gpu = args.crossdev.then(|| gpu_for(side, gpu)).transpose()?;
    let gpu = other_gpu.as_ref().unwrap_or(gpu);
    gpu.make_current()?;

    let display = Display::open(gpu)?;
    let default_side = gpu.default_size(8192, 256);
    let size @ [width, height] = [args.width, args.height].map(|side| side.unwrap_or(default_side));
    let bytes = |[width, height]: [usize; 2]| 2 * usize::from(IN_FLIGHT) * 4 * width * height;
    gpu.require_memory_for([("--width", width), ("--height", height)], bytes)?;

    match (side, args.proctype.is_some()) {
        (Side::Consumer, false) => as_parent(&args, gpu, display, report),
        (Side::Producer, false) => as_worker(&args, gpu, display, size, report),
        (Side::Consumer, true) => as_lone_consumer(&args, gpu, display, report),
        (Side::Producer, true) => as_lone_producer(&args, gpu, display, size, report),
    }
}

/// Starts the producer, consumes its frames, and reports for both.
fn as_parent(args: &Args, gpu: &Gpu, display: Display, report: &mut Report) -> Result<()> {
    let is_shared = gpu.device().get_attribute(DeviceAttribute::ComputeMode)? == 0;
    let reason = "this device's compute mode is exclusive, so only one process can use it";
    ensure!(is_shared || args.crossdev, Waived::because(reason));

    let stream = display.stream(IN_FLIGHT)?;
    let mut crew = Crew::start(1)?;
    report.facts("processes", crew.process_ids());
    crew.hand_out(stream.descriptor()?, "stream")?;

    let own_log = consume(gpu, &stream, report)?;
    let producers_log: Log = serde_json::from_str(&crew.hear()?)?;
    own_log.report(report, Side::Consumer, args.n, args);
    producers_log.report(report, Side::Producer, args.n, args);
    crew.dismiss()
}

fn as_worker(
    args: &Args,
    gpu: &Gpu,
    display: Display,
    size: [usize; 2],
    report: &mut Report,
) -> Result<()> {
    let parent = Parent::connect();
    let (descriptor, _) = parent.receive()?;
    let stream = display.import(descriptor.as_fd())?;
    parent.answer("joined");

    let log = produce(gpu, &stream, size, args.n)?;
    log.report(report, Side::Producer, args.n, args);
    parent.answer(&serde_json::to_string(&log)?);
    parent.orders().for_each(drop);
    Ok(())
}

fn as_lone_consumer(args: &Args, gpu: &Gpu, display: Display, report: &mut Report) -> Result<()> {
    let stream = display.stream(IN_FLIGHT)?;
    let frames = socket::offer(&args.socket, stream.descriptor()?.as_fd(), socket::PATIENCE)?;
    consume(gpu, &stream, report)?.report(report, Side::Consumer, frames, args);
    Ok(())
}

fn as_lone_producer(
    args: &Args,
    gpu: &Gpu,
    display: Display,
    size: [usize; 2],
    report: &mut Report,
) -> Result<()> {
    let offer = socket::fetch(&args.socket, socket::PATIENCE)?;
    let stream = display.import(offer.descriptor())?;
    offer.accept(args.n)?;
    produce(gpu, &stream, size, args.n)?.report(report, Side::Producer, args.n, args);
    Ok(())
}

/// NVIDIA documents streams between two GPUs only where one is integrated and the other is not.
fn gpu_for(side: Side, gpu: &Gpu) -> Result<Gpu> {
    let mut integrated = None;
    let mut discrete = None;
    for candidate in gpu.all()? {
        match candidate.device().get_attribute(DeviceAttribute::Integrated)? {
            0 => discrete.get_or_insert(candidate),
            _ => integrated.get_or_insert(candidate),
        };
    }
    let lack = Waived::because("--crossdev needs an integrated GPU and a discrete one");
    let (integrated, discrete) = integrated.zip(discrete).context(lack)?;
    Ok(if side == Side::Consumer { integrated } else { discrete })
}
