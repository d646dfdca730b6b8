//! Processes share a memory pool once, and after that any buffer from it.
//!
//! The parent makes a pool and a buffer for each worker. In each round every worker signs another of
//! the buffers with its number. In the output, a buffer's last digits show who signed it, and when.

#[cfg(unix)]
mod parent;
#[cfg(unix)]
mod worker;

use std::process::ExitCode;

use harness::count;

#[derive(clap::Args)]
struct Args {
    /// Numbers in each buffer [default: 2^23, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 28))]
    n: Option<usize>,

    /// Processes beside the parent, which take the devices in turn [default: one for each, and at least 2]
    #[arg(long, value_parser = count(1..=MAX_WORKERS))]
    workers: Option<usize>,

    /// Be this worker. The parent gives it.
    #[arg(long, hide = true, value_parser = count(1..=MAX_WORKERS))]
    worker: Option<usize>,
}

/// A `u64` holds a `u32` and eight hexadecimal digits.
const MAX_WORKERS: usize = 8;

#[cfg(unix)]
impl Args {
    /// The devices that take part, and how many workers there are.
    fn devices_and_workers(
        &self,
        gpu: &harness::Gpu,
    ) -> harness::Result<(Vec<harness::Gpu>, usize)> {
        let devices =
            crew::sharing_devices(gpu, |gpu| simt_host::MemoryPool::shareable(gpu).map(drop))?;
        let workers = self.workers.unwrap_or(devices.len().clamp(2, MAX_WORKERS));
        Ok((devices, workers))
    }
}

#[cfg(unix)]
fn main() -> ExitCode {
    harness::sample!().run(|args: Args, gpu, report| match args.worker {
        Some(number) => worker::run(number, &args, gpu, report),
        None => parent::run(&args, gpu, report),
    })
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    let reason = "it shares pools as file descriptors, which only Unix has";
    harness::sample!().run(|_: Args, _, _| Err(harness::Waived::because(reason).into()))
}
