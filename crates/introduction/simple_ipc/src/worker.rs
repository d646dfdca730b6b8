//! One station of the line, in a process of its own with a context of its own.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use cust::prelude::*;
use harness::ipc::{Event, OpenedBuffer};
use harness::{Gpu, LaunchConfig, Report, Result};

use crate::crew::{ANSWER, FINISH};

pub(crate) fn run(number: u32, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let kernel = gpu.kernel(kernels::append_digit)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let handles = listen();
    let (buffer, previous) = handles.split_once(' ').context("a worker needs two handles")?;
    // SAFETY: this is the parent's handle, and the parent keeps the buffer until its workers have ended.
    let buffer = unsafe { OpenedBuffer::<u64>::open(buffer.parse()?)? };
    // SAFETY: this is the handle of the process before this one, which is dismissed after it.
    let previous = unsafe { Event::open(previous.parse()?)? };
    let done = Event::new()?;
    answer(&done.handle()?.to_string());

    let mut handled = 0;
    for order in std::iter::repeat_with(listen).take_while(|order| order != FINISH) {
        let (start, end) = order.split_once(' ').context("a piece needs a start and an end")?;
        let piece = start.parse::<usize>()?..end.parse()?;
        ensure!(
            piece.start < piece.end && piece.end <= buffer.len(),
            "{piece:?} is no piece of the buffer"
        );
        handled += piece.len();

        // The device does the waiting. This process goes straight on.
        previous.hold_up(&stream)?;
        let config = LaunchConfig::covering(piece.len(), 256);
        // SAFETY: the events give this process the piece to itself, and the buffer stays open until
        // the stream has been waited for.
        unsafe { kernel.launch(config, &stream, (&mut buffer.index(piece), number))? };
        done.record(&stream)?;
        answer("queued");
    }
    stream.synchronize()?;
    report.check_eq("numbers handled", handled, buffer.len());
    answer("finished");
    // The next worker may still have `done` open, so stay until the parent says that it has left.
    listen();
    Ok(())
}

/// The parent's next line.
fn listen() -> String {
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_else(|| orphaned())
}

/// Answers on standard error, since standard output is for the worker's report.
fn answer(text: &str) {
    writeln!(io::stderr(), "{ANSWER}{text}").unwrap_or_else(|_| orphaned());
}

/// The parent is gone. Cleaning up would wait for the stream, and so for an event that may never come.
fn orphaned() -> ! {
    std::process::exit(1)
}
