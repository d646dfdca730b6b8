//! Deals batches out to streams, and times their stages with events.

use std::time::Duration;

use cust::memory::AsyncCopyDestination;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};

pub(crate) const STAGES: [&str; 3] = ["upload", "kernel", "download"];

/// When a batch's stream came to it, and when it passed each of the stages.
pub(crate) type Marks = [Duration; 4];

/// When the last batch was done.
pub(crate) fn total(batches: &[Marks]) -> Duration {
    batches.iter().map(|[.., end]| *end).max().unwrap_or_default()
}

pub(crate) struct Job<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) samples: &'a [u32],
    /// The samples in each batch but the last, which may have fewer.
    pub(crate) batch: usize,
    pub(crate) window: usize,
}

/// A stream, with room on the device for one batch.
struct Lane {
    stream: Stream,
    input: DeviceBuffer<u32>,
    output: DeviceBuffer<u32>,
}

impl Job<'_> {
    /// Fills `sums` a few times, and gives the median run, which a slow first one does not move.
    pub(crate) fn measure(&self, streams: usize, sums: &mut [u32]) -> Result<Vec<Marks>> {
        // Allocating can wait for the whole device, so it is all done before any batch is queued.
        let lane = |_| {
            let stream = Stream::new(StreamFlags::DEFAULT, None)?;
            let (input, output) = (harness::poisoned(self.batch)?, harness::poisoned(self.batch)?);
            Ok(Lane { stream, input, output })
        };
        let mut lanes = (0..streams).map(lane).collect::<Result<Vec<_>>>()?;

        let runs = (0..self.gpu.default_size(5, 1)).map(|_| self.run(&mut lanes, sums));
        let mut runs = runs.collect::<Result<Vec<_>>>()?;
        runs.sort_by_key(|run| total(run));
        Ok(runs.swap_remove(runs.len() / 2))
    }

    fn run(&self, lanes: &mut [Lane], sums: &mut [u32]) -> Result<Vec<Marks>> {
        // So that the last run's results cannot pass for this one's.
        sums.fill(harness::poison_value());
        for lane in &mut *lanes {
            harness::poison(&mut lane.output, &lane.stream)?;
            lane.stream.synchronize()?;
        }
        let kernel = self.gpu.kernel(kernels::moving_sums)?;
        let event = || Event::new(EventFlags::DEFAULT);
        let events = self.samples.chunks(self.batch);
        let events = events.map(|_| Ok([event()?, event()?, event()?, event()?]));
        let events = events.collect::<Result<Vec<_>>>()?;

        let batches = self.samples.chunks(self.batch).zip(sums.chunks_mut(self.batch));
        for (((samples, sums), marks), lane) in batches.zip(&events).zip(lanes.iter().cycle()) {
            // A lane's buffers are used again with no wait on the host: its stream keeps this batch
            // behind the download of the lane's last one.
            let (stream, len) = (&lane.stream, samples.len());
            let (mut input, mut output) = (lane.input.index(0..len), lane.output.index(0..len));
            let config = LaunchConfig::covering(len, 256);

            marks[0].record(stream)?;
            // SAFETY: `samples` is borrowed, and so unchanged, until after the wait below.
            unsafe { input.async_copy_from(samples, stream)? };
            marks[1].record(stream)?;
            // SAFETY: only this stream uses the lane's buffers, which outlive the wait below.
            unsafe { kernel.launch(config, stream, (&input, self.window, &mut output))? };
            marks[2].record(stream)?;
            // SAFETY: no other batch has this part of `sums`, and the host reads it after the wait.
            unsafe { output.async_copy_to(sums, stream)? };
            marks[3].record(stream)?;
        }
        lanes.iter().try_for_each(|lane| lane.stream.synchronize())?;

        let time = |event: &Event| event.elapsed(&events[0][0]);
        events.iter().map(|[a, b, c, d]| Ok([time(a)?, time(b)?, time(c)?, time(d)?])).collect()
    }
}
