//! Two processes pass frames back and forth through an EGLStream, and kernels work on them in place.
//!
//! The consumer makes the stream, and sends its file descriptor to the producer over a Unix socket.
//! From then on the stream is all that they share. `sides.rs` has the loop of each.

#[cfg(unix)]
mod log;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod sides;
#[cfg(unix)]
mod socket;

use std::path::PathBuf;
use std::process::ExitCode;

use harness::count;

#[derive(clap::Args)]
struct Args {
    /// How many frames the producer sends
    #[arg(long, default_value_t = 10, value_parser = count(1..=100_000u32))]
    n: u32,

    /// Their width [default: 8192]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// Their height [default: 8192]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    height: Option<usize>,

    /// Report how long each call of the stream takes
    #[arg(long)]
    profile: bool,

    /// Show a line for each frame
    #[arg(short, long)]
    verbose: bool,

    /// Produce on a discrete GPU, and consume on an integrated one
    #[arg(long)]
    crossdev: bool,

    /// Be only this side, and meet the other at --socket
    #[arg(long, value_enum)]
    proctype: Option<Side>,

    /// The Unix socket that the consumer makes, and the producer looks for
    #[arg(long, value_name = "PATH", default_value = "egl_stream.socket", requires = "proctype")]
    socket: PathBuf,

    /// Be the producer that the consumer has started
    #[arg(long, hide = true, conflicts_with = "proctype")]
    worker: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Side {
    /// The producer
    #[value(name = "prod")]
    Producer,
    /// The consumer
    #[value(name = "cons")]
    Consumer,
}

#[cfg(unix)]
fn main() -> ExitCode {
    harness::sample!().run(processes::run)
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    let reason = "it shares a stream as a file descriptor, which only Unix has";
    harness::sample!().run(|_: Args, _, _| Err(harness::Waived::because(reason).into()))
}
