//! One stage of the pipeline. It is a process of its own, and so has its own CUDA context.

use std::ops::Range;

use anyhow::{Context, ensure};
use crew::Parent;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use simt_host::ipc::{Event, OpenedBuffer};

use crate::FINISH;

pub(crate) fn run(number: u32, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let parent = Parent::connect();
    let kernel = gpu.kernel(kernels::append_digit)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let handles = parent.listen();
    let (buffer, previous) = handles.split_once(' ').context("a worker needs two handles")?;
    // SAFETY: this is the parent's handle, and the parent keeps the buffer until its workers have ended.
    let mut buffer = unsafe { OpenedBuffer::<u64>::open(buffer.parse()?)? };
    // SAFETY: this handle is of the previous process's event, and that process ends after this one.
    let previous = unsafe { Event::open(previous.parse()?)? };
    let done = Event::new()?;
    parent.answer(&done.handle()?.to_string());

    let mut handled = 0;
    simt_host::scope(|scope| {
        let numbers = scope.lend(&mut *buffer);
        for order in parent.orders().take_while(|order| order != FINISH) {
            let piece = numbers.slice(parse_piece(&order, numbers.len())?);
            handled += piece.len();

            // This is `cudaStreamWaitEvent`: the stream waits, and this process goes straight on. A
            // scope sees only its own process's work, so it is this event that prevents a race.
            previous.hold_up(&stream)?;
            let config = LaunchConfig::covering(piece.len(), 256);
            scope.launch(&kernel, config, &stream, (piece, number))?;
            done.record(&stream)?;
            parent.answer("queued");
        }
        Ok(())
    })?;
    report.check_eq("numbers handled", handled, buffer.len());
    parent.answer("finished");
    // The next worker may still have `done` open, so stay until the parent says that it has left.
    parent.listen();
    Ok(())
}

/// Reads an order such as `0 1024` as a range within a buffer of `len` numbers.
fn parse_piece(order: &str, len: usize) -> Result<Range<usize>> {
    let (start, end) = order.split_once(' ').context("a piece needs a start and an end")?;
    let piece = start.parse::<usize>()?..end.parse()?;
    ensure!(piece.start < piece.end && piece.end <= len, "{piece:?} is no piece of the buffer");
    Ok(piece)
}
