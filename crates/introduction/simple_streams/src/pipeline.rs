//! Queues the kernel and the copy in streams, and times them with events.

use std::time::Duration;

use cust::context::ContextFlags;
use cust::memory::AsyncCopyDestination;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result};
use simt::ViewMut;

/// One that makes the kernel's generator go through all 2^32 values.
pub(crate) const MULTIPLIER: u32 = 1_664_525;

/// Each measurement is the median of this many runs.
const RUNS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stages {
    Kernel,
    Copy,
    Both,
}

/// For each piece: when its stream started, passed the kernel, and passed the copy.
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
    streams: Vec<(Stream, [Event; 3])>,
}

impl<'a> Pipeline<'a> {
    pub(crate) fn new(
        gpu: &'a Gpu,
        host: &'a mut [u32],
        streams: usize,
        waiting: ContextFlags,
    ) -> Result<Self> {
        // An event has its own say in how the CPU waits for it.
        let asleep = waiting == ContextFlags::SCHED_BLOCKING_SYNC;
        let event =
            || Event::new(if asleep { EventFlags::BLOCKING_SYNC } else { EventFlags::DEFAULT });
        let stream =
            |_| Ok((Stream::new(StreamFlags::DEFAULT, None)?, [event()?, event()?, event()?]));
        Ok(Self {
            rounds: 1,
            kernel: gpu.kernel(kernels::generate)?,
            device: harness::poisoned(host.len())?,
            host,
            streams: (0..streams).map(stream).collect::<Result<_>>()?,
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
        for (number, (host, (stream, [start, computed, copied]))) in
            self.host.chunks_mut(size).zip(streams).enumerate()
        {
            let first = number * size;
            let mut piece = self.device.index(first..first + host.len());
            start.record(stream)?;
            if stages != Stages::Copy {
                let config = LaunchConfig::covering(piece.len(), 256);
                let arguments = (&mut piece, first as u32, MULTIPLIER, self.rounds);
                // SAFETY: no other stream uses this piece, and `device` outlives the wait below.
                unsafe { self.kernel.launch(config, stream, arguments)? };
            }
            computed.record(stream)?;
            if stages != Stages::Kernel {
                // SAFETY: nothing touches `host` until `copied` has been waited for.
                unsafe { piece.async_copy_to(host, stream)? };
            }
            copied.record(stream)?;
        }

        streams.iter().try_for_each(|(_, [.., copied])| copied.synchronize())?;
        let origin = &streams[0].1[0];
        let times = |(_, [a, b, c]): &(_, [Event; 3])| {
            Ok([a.elapsed(origin)?, b.elapsed(origin)?, c.elapsed(origin)?])
        };
        Ok(Times { pieces: streams.iter().map(times).collect::<Result<_>>()? })
    }

    /// So that the last run's results cannot pass for this one's.
    fn poison_outputs(&mut self, stages: Stages) -> Result<()> {
        if stages != Stages::Kernel {
            self.host.fill(harness::poison_value());
        }
        if stages != Stages::Copy {
            harness::poison(&mut self.device, &self.streams[0].0)?;
        }
        Ok(self.streams[0].0.synchronize()?)
    }
}
