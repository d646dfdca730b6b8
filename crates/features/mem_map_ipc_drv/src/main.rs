//! Processes share physical memory, and each maps it at addresses of its own.
//!
//! The parent makes a piece for each worker. In each round every worker marks another of the pieces.
//! In the output, each byte of a trail is the one after it plus the number of the worker that came.

#[cfg(unix)]
mod layout;
#[cfg(unix)]
mod parent;
#[cfg(unix)]
mod worker;

use std::process::ExitCode;

use harness::count;

#[derive(clap::Args)]
struct Args {
    /// Trails of 8 bytes in each piece [default: 2^19, or 2^12 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,

    /// Processes beside the parent, which take the devices in turn [default: one for each, and at least 2]
    #[arg(long, value_parser = count(1..=MAX_WORKERS))]
    workers: Option<usize>,

    /// Be this worker. The parent gives it.
    #[arg(long, hide = true, value_parser = count(1..=MAX_WORKERS))]
    worker: Option<usize>,
}

/// A trail has a byte for each.
const MAX_WORKERS: usize = 8;

#[cfg(unix)]
fn main() -> ExitCode {
    harness::sample!().run(|args: Args, gpu, report| match args.worker {
        Some(number) => worker::run(number, &args, gpu, report),
        None => parent::run(&args, gpu, report),
    })
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    let reason = "it shares memory as file descriptors, which only Unix has";
    harness::sample!().run(|_: Args, _, _| Err(harness::Waived::because(reason).into()))
}
