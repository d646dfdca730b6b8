//! Times work on the device, with events.

use std::time::Duration;

use cust::event::{Event, EventFlags};
use cust::stream::Stream;

use crate::error::{Error, Result, ensure};

/// Collects the times of repeated work in one stream.
///
/// A launch returns before its kernel runs, so the host's clock would time only the call. Events are
/// stamped by the device. Nothing here waits until the times are asked for, so the runs queue up and
/// the device does not idle between an event and the launch after it.
pub struct Timer<'a> {
    stream: &'a Stream,
    runs: Vec<[Event; 2]>,
}

impl<'a> Timer<'a> {
    /// A timer for work in `stream`.
    pub fn new(stream: &'a Stream) -> Self {
        Self { stream, runs: Vec::new() }
    }

    /// Puts an event before and after what `queue` queues.
    pub fn time<E: Into<Error>>(&mut self, queue: impl FnOnce() -> Result<(), E>) -> Result<()> {
        let [start, end] = [Event::new(EventFlags::DEFAULT)?, Event::new(EventFlags::DEFAULT)?];
        start.record(self.stream)?;
        queue().map_err(Into::into)?;
        end.record(self.stream)?;
        self.runs.push([start, end]);
        Ok(())
    }

    /// Waits for the runs, and gives their times from shortest to longest.
    pub fn sorted(&self) -> Result<Vec<Duration>> {
        self.stream.synchronize()?;
        let mut times = self
            .runs
            .iter()
            .map(|[start, end]| end.elapsed(start))
            .collect::<Result<Vec<_>, _>>()?;
        times.sort();
        Ok(times)
    }

    /// Waits for the runs, and gives the median time, which a slow first run does not move.
    pub fn median(&self) -> Result<Duration> {
        ensure!(!self.runs.is_empty(), "nothing was timed");
        Ok(self.sorted()?[self.runs.len() / 2])
    }
}
