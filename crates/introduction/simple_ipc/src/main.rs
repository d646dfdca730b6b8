//! Inter-process communication (IPC): processes share device memory and events through handles.
//!
//! The parent and its workers form a pipeline over one buffer. Each appends its digit to the numbers
//! of a piece, after the process before it has done so. Only handles and ranges go through the pipes.
//! In the output, the last digits of a number show the order in which the processes worked on it.

mod worker;

use std::process::ExitCode;

use anyhow::ensure;
use crew::Crew;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;
use simt_host::ipc::{Event, SharedBuffer};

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

/// A worker's digit is its number, and the parent's is 0. A `u64` holds a `u32` and nine more digits.
const MAX_WORKERS: u32 = 8;

/// Tells a worker to wait for its stream, and then to answer.
const FINISH: &str = "finish";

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
    crew::require_sharing(gpu)?;
    let n = args.n.unwrap_or(gpu.default_size(1 << 22, 1 << 14));
    gpu.require_memory("--n", n, size_of::<u64>())?;

    let mut rng = harness::rng(1);
    let seeds: Vec<u64> = (0..n).map(|_| rng.random::<u32>().into()).collect();
    let mut buffer = SharedBuffer::from_slice(&seeds)?;
    let done = Event::new()?;
    let kernel = gpu.kernel(kernels::append_digit)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 1. Start the workers. The crew is made after the buffer and the event, so it is dropped before
    //    them: even on an error, the workers end before what they have opened is freed.
    let mut crew = Crew::start(args.workers)?;
    report.facts("process ids", crew.process_ids());

    // 2. A device pointer is valid only in its own process, so send IPC handles. Each worker gets those
    //    of the buffer and of the previous process's event, and answers with that of its own event.
    let mut previous = done.handle()?.to_string();
    for number in 1..=args.workers {
        previous = crew.ask(number, &format!("{} {previous}", buffer.handle()?))?;
    }

    // 3. Send the pieces down the pipeline. No process waits for the device until all are queued.
    let size = n.div_ceil(args.pieces);
    simt_host::scope(|scope| {
        let numbers = scope.lend(&mut *buffer);
        for start in (0..n).step_by(size) {
            let end = n.min(start + size);
            let piece = numbers.slice(start..end);
            let config = LaunchConfig::covering(piece.len(), 256);
            scope.launch(&kernel, config, &stream, (piece, 0u32))?;
            done.record(&stream)?;
            // A stream waits for the latest recording of an event that has been queued so far. So a
            // worker is told of a piece only after the one before it has queued its own recording.
            for number in 1..=args.workers {
                crew.ask(number, &format!("{start} {end}"))?;
            }
        }
        if let Some(number) = args.kill {
            crew.kill(number)?;
        }
        // Have all processes synchronize at once, the parent at the end of this scope. A process sees
        // that its kernel has failed only then, and until it does, later ones are stuck on its event.
        for number in (1..=args.workers).rev() {
            crew.tell(number, FINISH);
        }
        Ok(())
    })?;
    for _ in 0..args.workers {
        crew.hear()?;
    }

    // 4. End the workers from last to first: an event's maker must outlive the process that opened it.
    crew.dismiss()?;

    let numbers = buffer.as_host_vec()?;
    report.show(format_args!("the first number was {}, and is now {}", seeds[0], numbers[0]));
    let digits = &"012345678"[..=args.workers as usize];
    let shift = 10u64.pow(digits.len() as u32);
    let ending: u64 = digits.parse()?;
    report.check_each(format!("ends in {digits}"), &numbers, |i| seeds[i] * shift + ending);
    Ok(())
}
