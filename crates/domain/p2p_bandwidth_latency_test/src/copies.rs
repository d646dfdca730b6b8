//! Times a batch of copies along one route, or along two at once, and checks what arrives.

use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use simt_host::{Lent, Scope, Timer};

const THREADS: u32 = 256;

/// Several times what the host takes to queue a batch.
const HOLD: Duration = Duration::from_millis(4);

/// A GPU, with the words that every copy from it takes.
pub(crate) struct Device<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) number: u32,
    source: DeviceBuffer<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Route<'a> {
    /// The one of the two ends whose stream has the copy.
    pub(crate) driver: &'a Device<'a>,
    pub(crate) from: &'a Device<'a>,
    pub(crate) to: &'a Device<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub(crate) words: usize,
    pub(crate) copies: u32,
    pub(crate) by_kernel: bool,
}

/// The times and the bytes are those of one copy along each route.
pub(crate) struct Outcome {
    pub(crate) on_gpu: Duration,
    pub(crate) on_cpu: Duration,
    bytes: usize,
    wrong_words: u64,
}

impl<'a> Device<'a> {
    /// `gpu` is the current device.
    pub(crate) fn new(gpu: &'a Gpu, words: usize) -> Result<Self> {
        let number = gpu.device().as_raw() as u32;
        let mut source = harness::poisoned(words)?;
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        gpu.kernel(kernels::fill)?.run(config(words), &stream, (&mut source, number))?;
        // A kernel's first launch is slow, and must not be in a timed batch.
        let mut scratch = harness::poisoned(1)?;
        gpu.kernel(kernels::copy)?.run(config(1), &stream, (&source, &mut scratch))?;
        Ok(Self { gpu, number, source })
    }
}

pub(crate) fn time(routes: &[Route<'_>], batch: Batch) -> Result<Outcome> {
    let mut targets = Vec::new();
    let mut streams = Vec::new();
    for route in routes {
        route.to.gpu.make_current()?;
        targets.push(harness::poisoned::<u32>(batch.words)?);
        // Another device's stream would not wait for the poison.
        route.to.gpu.synchronize()?;
        route.driver.gpu.make_current()?;
        streams.push(Stream::new(StreamFlags::DEFAULT, None)?);
    }

    // Two events can be compared only on one device, so the first route's stream does all the timing.
    let first = routes[0].driver.gpu;
    first.make_current()?;
    let hold = first.kernel(kernels::hold)?;
    let nanoseconds = first.default_size(HOLD.as_nanos() as u64, 0);
    let mut timer = Timer::new(&streams[0]);
    let mut on_cpu = Duration::ZERO;
    simt_host::scope(|scope| {
        let targets: Vec<_> = targets.iter_mut().map(|target| scope.lend(target)).collect();
        // Without this the GPU would wait for each call, and its time would be the host's.
        scope.launch(&hold, LaunchConfig::new(1, 1), &streams[0], (nanoseconds,))?;
        timer.time(|| {
            let start = scope.record_event(&streams[0])?;
            let mut ends = Vec::new();
            for ((route, stream), &target) in routes.iter().zip(&streams).zip(&targets) {
                route.driver.gpu.make_current()?;
                scope.wait_event(stream, &start)?;
                on_cpu += queue(scope, route, target, batch, stream)?;
                ends.push(scope.record_event(stream)?);
            }
            first.make_current()?;
            ends.iter().try_for_each(|end| scope.wait_event(&streams[0], end))
        })
    })?;
    let on_gpu = timer.median()?;

    let mut wrong_words = 0;
    for (route, target) in routes.iter().zip(&targets) {
        wrong_words += u64::from(count_wrong(route, target)?);
    }
    // Within a device, the one memory both reads and writes each byte.
    let passes = if routes[0].from.number == routes[0].to.number { 2 } else { 1 };
    let bytes = passes * routes.len() * batch.words * size_of::<u32>();
    Ok(Outcome { on_gpu: on_gpu / batch.copies, on_cpu: on_cpu / batch.copies, bytes, wrong_words })
}

/// Queues the batch along one route, and gives the time that the calls took.
fn queue<'scope>(
    scope: &Scope<'scope, '_>,
    &Route { driver, from, to }: &Route<'scope>,
    target: Lent<'scope, u32>,
    batch: Batch,
    stream: &'scope Stream,
) -> Result<Duration> {
    let source = scope.lend_read_only(&from.source).slice(0..batch.words);
    let kernel = batch.by_kernel.then(|| driver.gpu.kernel(kernels::copy)).transpose()?;
    let start = Instant::now();
    for _ in 0..batch.copies {
        match &kernel {
            Some(copy) => scope.launch(copy, config(batch.words), stream, (source, target))?,
            None => scope.copy_peer((to.gpu, target), (from.gpu, source), stream)?,
        }
    }
    Ok(start.elapsed())
}

fn count_wrong(route: &Route<'_>, target: &DeviceBuffer<u32>) -> Result<u32> {
    route.to.gpu.make_current()?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut wrong = DeviceBuffer::<u32>::zeroed(1)?;
    let kernel = route.to.gpu.kernel(kernels::count_wrong)?;
    kernel.run(config(target.len()), &stream, (target, route.from.number, &mut wrong))?;
    Ok(wrong.as_host_vec()?[0])
}

/// A thread for each 16 bytes.
fn config(words: usize) -> LaunchConfig {
    LaunchConfig::covering(words.div_ceil(4), THREADS)
}

impl Outcome {
    pub(crate) fn gigabytes_per_second(&self) -> f64 {
        self.bytes as f64 / self.on_gpu.as_nanos().max(1) as f64
    }

    pub(crate) fn verdict(&self) -> Result<(), String> {
        match self.wrong_words {
            0 => Ok(()),
            wrong => Err(format!("has {wrong} wrong words")),
        }
    }
}
