//! Hands batches to streams in turn (round robin), and times their stages with events.

use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use simt_host::{Lent, Scope};

pub(crate) const STAGES: [&str; 3] = ["upload", "kernel", "download"];

/// When a batch's stream reached it, and then when each of the stages ended.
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
struct Slot {
    stream: Stream,
    input: DeviceBuffer<u32>,
    output: DeviceBuffer<u32>,
}

/// A slot whose buffers are lent to a scope, so that one batch after another can use them.
struct LentSlot<'scope> {
    stream: &'scope Stream,
    input: Lent<'scope, u32>,
    output: Lent<'scope, u32>,
}

impl Job<'_> {
    /// Fills `sums` a few times, and gives the median run, so that a slow first run does not count.
    pub(crate) fn measure(&self, streams: usize, sums: &mut [u32]) -> Result<Vec<Marks>> {
        // Allocating can synchronize the whole device, so it is all done before any batch is queued.
        let mut slots = (0..streams).map(|_| Slot::new(self.batch)).collect::<Result<Vec<_>>>()?;

        let mut runs = Vec::new();
        for _ in 0..self.gpu.default_size(5, 1) {
            runs.push(self.run(&mut slots, sums)?);
        }
        runs.sort_by_key(|run| total(run));
        Ok(runs.swap_remove(runs.len() / 2))
    }

    fn run(&self, slots: &mut [Slot], sums: &mut [u32]) -> Result<Vec<Marks>> {
        // Overwrite the last run's results, so that they cannot pass for this one's.
        sums.fill(harness::poison_value());
        for slot in &mut *slots {
            simt_host::scope(|scope| scope.poison(&mut slot.output, &slot.stream))?;
        }
        let kernel = self.gpu.kernel(kernels::moving_sums)?;
        let batches = self.samples.chunks(self.batch).zip(sums.chunks_mut(self.batch));
        let events = (0..batches.len()).map(|_| new_events()).collect::<Result<Vec<_>>>()?;

        // The host queues all batches without waiting. The scope waits for every stream at its end.
        simt_host::scope(|scope| {
            let slots: Vec<_> = slots.iter_mut().map(|slot| slot.lend(scope)).collect();
            for (number, (samples, sums)) in batches.enumerate() {
                // A stream runs its work in order, so this upload cannot start until the slot's
                // previous batch has been downloaded.
                let LentSlot { stream, input, output } = slots[number % slots.len()];
                let input = input.slice(0..samples.len());
                let output = output.slice(0..samples.len());
                let config = LaunchConfig::covering(samples.len(), 256);
                let [started, uploaded, computed, downloaded] = &events[number];

                started.record(stream)?;
                scope.upload(input, samples, stream)?;
                uploaded.record(stream)?;
                scope.launch(&kernel, config, stream, (input, self.window, output))?;
                computed.record(stream)?;
                scope.download(sums, output, stream)?;
                downloaded.record(stream)?;
            }
            Ok(())
        })?;

        let origin = &events[0][0];
        events.iter().map(|events| times_since(origin, events)).collect()
    }
}

impl Slot {
    fn new(batch: usize) -> Result<Self> {
        Ok(Self {
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            input: harness::poisoned(batch)?,
            output: harness::poisoned(batch)?,
        })
    }

    fn lend<'scope>(&'scope mut self, scope: &Scope<'scope, '_>) -> LentSlot<'scope> {
        LentSlot {
            stream: &self.stream,
            input: scope.lend(&mut self.input),
            output: scope.lend(&mut self.output),
        }
    }
}

/// An event for each of a batch's [`Marks`].
fn new_events() -> Result<[Event; 4]> {
    let event = || Event::new(EventFlags::DEFAULT);
    Ok([event()?, event()?, event()?, event()?])
}

fn times_since(origin: &Event, events: &[Event; 4]) -> Result<Marks> {
    let mut marks = Marks::default();
    for (mark, event) in marks.iter_mut().zip(events) {
        *mark = event.elapsed(origin)?;
    }
    Ok(marks)
}
