//! Processes can share device memory and events, by sending each other handles.
//!
//! The parent and its workers form an assembly line over one buffer. Each appends its digit to the
//! numbers of a piece, once the process before it has. Only handles and ranges go through the pipes.
//! In the output, the last digits of a number are the order in which the processes had it.

mod crew;
mod worker;

use std::process::ExitCode;

use anyhow::ensure;
use crew::{Crew, FINISH};
use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::ipc::{Event, SharedBuffer};
use harness::{Gpu, LaunchConfig, Report, Result, Waived, count};
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Numbers in the buffer [default: 2^22, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,

    /// Processes beside the parent
    #[arg(long, default_value_t = 3, value_parser = count(1..=MAX_WORKERS))]
    workers: u32,

    /// The most pieces that the buffer is passed along in
    #[arg(long, default_value_t = 4, value_parser = count(1..=64usize))]
    pieces: usize,

    /// Kill this worker while it has work queued, to see the run fail and not hang
    #[arg(long, value_name = "WORKER", value_parser = count(1..=MAX_WORKERS))]
    kill: Option<u32>,

    /// Be this worker. The parent gives it.
    #[arg(long, hide = true, value_parser = count(1..=MAX_WORKERS))]
    worker: Option<u32>,
}

/// A worker's digit is its number, and the parent's is 0. A `u64` has room for nine after a `u32`.
const MAX_WORKERS: u32 = 8;

fn main() -> ExitCode {
    harness::sample!().run(|args: Args, gpu, report| match args.worker {
        Some(number) => worker::run(number, gpu, report),
        None => run(&args, gpu, report),
    })
}

fn run(args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    ensure!(
        args.kill.is_none_or(|number| number <= args.workers),
        "there is no such worker to kill\n  fix: give --kill a number from 1 to {}",
        args.workers
    );
    ensure!(
        gpu.device().get_attribute(DeviceAttribute::UnifiedAddressing)? != 0,
        Waived::because("sharing memory takes unified addressing, which this device lacks")
    );
    ensure!(
        gpu.device().get_attribute(DeviceAttribute::ComputeMode)? == 0,
        Waived::because("this device's compute mode is exclusive, so only one process can use it")
    );
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 14));
    gpu.require_memory("--n", n, size_of::<u64>())?;

    let mut rng = harness::rng(1);
    let seeds: Vec<u64> = (0..n).map(|_| rng.random::<u32>().into()).collect();
    let (buffer, done) = (SharedBuffer::from_slice(&seeds)?, Event::new()?);
    let (kernel, stream) =
        (gpu.kernel(kernels::append_digit)?, Stream::new(StreamFlags::DEFAULT, None)?);

    // Made after the buffer and the event, so that on any path the workers end before those do.
    let mut crew = Crew::start(args.workers)?;
    report.facts("process ids", crew.process_ids());
    // A pointer means nothing in another process. Each worker gets a handle of the buffer and one of
    // the event before it in the line, and answers with a handle of its own event.
    let mut previous = done.handle()?.to_string();
    for number in 1..=args.workers {
        previous = crew.ask(number, &format!("{} {previous}", buffer.handle()?))?;
    }

    let size = n.div_ceil(args.pieces);
    for start in (0..n).step_by(size) {
        let end = n.min(start + size);
        let config = LaunchConfig::covering(end - start, 256);
        // SAFETY: the buffer outlives the download below, and no worker touches this piece before `done`.
        unsafe { kernel.launch(config, &stream, (&mut buffer.index(start..end), 0u32))? };
        done.record(&stream)?;
        // A wait is for the latest recording that has been queued, so a worker is told of a piece
        // only when the one before it has queued its own. None of them waits for the device here.
        for number in 1..=args.workers {
            crew.ask(number, &format!("{start} {end}"))?;
        }
    }
    if let Some(number) = args.kill {
        crew.kill(number)?;
    }
    // All wait for their streams at once. A process learns that its kernel has failed only when it
    // does, and until then those after it would be stuck on its event.
    (1..=args.workers).rev().for_each(|number| crew.tell(number, FINISH));
    stream.synchronize()?;
    (1..=args.workers).try_for_each(|_| crew.hear().map(drop))?;
    // Last to first, since an event's maker must outlive the process that has opened it.
    for number in (1..=args.workers).rev() {
        crew.dismiss(number)?;
    }

    let numbers = buffer.as_host_vec()?;
    report.show(format_args!("the first number was {}, and is now {}", seeds[0], numbers[0]));
    let digits = &"012345678"[..=args.workers as usize];
    let (shift, ending) = (10u64.pow(digits.len() as u32), digits.parse::<u64>()?);
    report.check_each(format!("ends in {digits}"), &numbers, |i| seeds[i] * shift + ending);
    Ok(())
}
