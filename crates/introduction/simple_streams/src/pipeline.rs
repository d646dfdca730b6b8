//! Queues the kernel and the copy in streams, and times them with events.

use std::time::Duration;

use cust::context::ContextFlags;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result};
use simt::ViewMut;

/// With this multiplier, the kernel's generator goes through all 2^32 values before it repeats.
pub(crate) const MULTIPLIER: u32 = 1_664_525;

/// Each measurement is the median of this many runs.
const RUNS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stages {
    Kernel,
    Copy,
    Both,
}

/// For each piece: when its stream started, when its kernel ended, and when its copy ended.
pub(crate) struct Times {
    pub(crate) pieces: Vec<[Duration; 3]>,
}

impl Times {
    pub(crate) fn total(&self) -> Duration {
        self.pieces.iter().map(|[.., end]| *end).max().unwrap_or_default()
    }
}

pub(crate) struct Pipeline<'a> {
    pub(crate) rounds: u32,
    kernel: Function<'a, (ViewMut<u32>, u32, u32, u32)>,
    device: DeviceBuffer<u32>,
    host: &'a mut [u32],
    streams: Vec<TimedStream>,
}

impl<'a> Pipeline<'a> {
    pub(crate) fn new(
        gpu: &'a Gpu,
        host: &'a mut [u32],
        streams: usize,
        waiting: ContextFlags,
    ) -> Result<Self> {
        // The context's flags do not cover a wait for an event. To sleep there, it needs a flag of its own.
        let asleep = waiting == ContextFlags::SCHED_BLOCKING_SYNC;
        let flags = if asleep { EventFlags::BLOCKING_SYNC } else { EventFlags::DEFAULT };
        Ok(Self {
            rounds: 1,
            kernel: gpu.kernel(kernels::generate)?,
            device: harness::poisoned(host.len())?,
            host,
            streams: (0..streams).map(|_| TimedStream::new(flags)).collect::<Result<_>>()?,
        })
    }

    pub(crate) fn host(&self) -> &[u32] {
        self.host
    }

    /// Runs `stages` in as many pieces as `streams`, a few times, and gives the median run.
    pub(crate) fn measure(&mut self, stages: Stages, streams: usize) -> Result<Times> {
        let mut runs = (0..RUNS).map(|_| self.run(stages, streams)).collect::<Result<Vec<_>>>()?;
        runs.sort_by_key(Times::total);
        Ok(runs.swap_remove(RUNS / 2))
    }

    fn run(&mut self, stages: Stages, streams: usize) -> Result<Times> {
        self.poison_outputs(stages)?;
        let size = self.host.len().div_ceil(streams);
        let streams = &self.streams[..self.host.len().div_ceil(size)];

        // Within a stream the copy waits for the kernel. Between streams, nothing waits.
        simt_host::scope(|scope| {
            let pieces = scope.lend(&mut self.device).chunks(size).zip(self.host.chunks_mut(size));
            for (number, (on_device, on_host)) in pieces.enumerate() {
                let TimedStream { stream, started, computed, copied } = &streams[number];
                started.record(stream)?;
                if stages != Stages::Copy {
                    let config = LaunchConfig::covering(on_device.len(), 256);
                    let first = (number * size) as u32;
                    let arguments = (on_device, first, MULTIPLIER, self.rounds);
                    scope.launch(&self.kernel, config, stream, arguments)?;
                }
                computed.record(stream)?;
                if stages != Stages::Kernel {
                    scope.download(on_host, on_device, stream)?;
                }
                copied.record(stream)?;
            }
            // The scope would wait anyway. Waiting for the events shows how `--sync-method` acts on them.
            for stream in streams {
                stream.copied.synchronize()?;
            }
            Ok(())
        })?;

        let origin = &streams[0].started;
        let pieces = streams.iter().map(|stream| stream.times_since(origin));
        Ok(Times { pieces: pieces.collect::<Result<_>>()? })
    }

    /// Overwrites the last run's results, so that they cannot pass for this one's.
    fn poison_outputs(&mut self, stages: Stages) -> Result<()> {
        if stages != Stages::Kernel {
            self.host.fill(harness::poison_value());
        }
        if stages != Stages::Copy {
            simt_host::scope(|scope| scope.poison(&mut self.device, &self.streams[0].stream))?;
        } else {
            // The buffer's first fill may still be running, and must not count as part of the copy.
            self.streams[0].stream.synchronize()?;
        }
        Ok(())
    }
}

/// The stream for one piece, with the events that time it.
struct TimedStream {
    stream: Stream,
    started: Event,
    computed: Event,
    copied: Event,
}

impl TimedStream {
    fn new(flags: EventFlags) -> Result<Self> {
        Ok(Self {
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            started: Event::new(flags)?,
            computed: Event::new(flags)?,
            copied: Event::new(flags)?,
        })
    }

    fn times_since(&self, origin: &Event) -> Result<[Duration; 3]> {
        Ok([
            self.started.elapsed(origin)?,
            self.computed.elapsed(origin)?,
            self.copied.elapsed(origin)?,
        ])
    }
}
