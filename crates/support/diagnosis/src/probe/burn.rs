//! Holds checked products on all GPUs at once, which is when a weak power supply or poor cooling shows.
//!
//! The host checks each GPU's first product. The GPU then holds every later one against that, bit for bit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use cust::prelude::*;
use kernels::{faults, products};
use runner::diagnose::Fault;
use runner::machine::Gpu;
use simt_host::{LaunchConfig, Result, Timer};

use super::card::{Card, Machine, Tally};
use super::multiplier::Multiplier;
use super::sensors::{Sensors, settled};
use super::{deliver, expected, or_fail};
use crate::metric::Metric;
use crate::protocol::{Figure, Lack, Step};

/// About this much work is queued at a time.
const BATCH: Duration = Duration::from_millis(100);

/// How long a GPU that is ready waits for the others. One that hangs must not stop them all.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn hold(machine: &Machine<'_>, gpus: &[Gpu], length: Duration) {
    let unready = &AtomicUsize::new(gpus.len());
    thread::scope(|scope| {
        for gpu in gpus {
            let starter = Starter(unready);
            scope.spawn(move || {
                let burnt = machine.open(gpu).and_then(|card| burn(&card, starter, length));
                or_fail(Step::Burn(length), gpu, burnt.map_err(Lack::from));
            });
        }
    });
}

/// One GPU's part in the count of those that are not ready. Dropping it, as an error does, gives that up.
struct Starter<'a>(&'a AtomicUsize);

impl Starter<'_> {
    fn wait_for_the_others(self) {
        let unready = self.0;
        drop(self);
        let start = Instant::now();
        while unready.load(Relaxed) > 0 && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Starter<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

fn burn(card: &Card, starter: Starter<'_>, length: Duration) -> Result<()> {
    let (multiplier, factors) = Multiplier::new(card)?;
    let first = first_product(card, &multiplier)?;
    let wrong_rows = factors.wrong_rows(&first.as_host_vec()?);
    let d = multiplier.new_result()?;
    let mut load = Load { card, multiplier: &multiplier, first, d, tally: Tally::new()? };

    // The sensors have a thread of their own, so that the GPU never waits for them.
    starter.wait_for_the_others();
    let nvml = &card.nvml;
    let (held, sensors) = thread::scope(|scope| {
        let (until_the_end, end) = mpsc::channel();
        let watcher = scope.spawn(move || Sensors::watch(nvml, end));
        let held = load.hold(length);
        drop(until_the_end);
        (held, watcher.join().expect("reading sensors does not panic"))
    });
    let (products, time) = held?;

    let errors = match wrong_rows {
        0 => load.tally.figure(format!("wrong elements in {} products", 1 + products))?,
        rows => Figure::faults(rows).with_detail("wrong rows in the first product"),
    };
    deliver(card.number, Metric::ProductErrors, Ok(errors));
    let teraflops = multiplier.operations() / time.as_nanos().max(1) as f64 / 1e3;
    let rate = expected::of_products(card, multiplier.operations_per_clock(), teraflops)?;
    deliver(card.number, Metric::ProductRate, Ok(rate));
    sensors.deliver(card.number);
    Ok(())
}

fn first_product(card: &Card, multiplier: &Multiplier<'_>) -> Result<DeviceBuffer<f32>> {
    let mut first = multiplier.new_result()?;
    // SAFETY: the next line waits for it.
    unsafe { multiplier.queue(&mut first) }?;
    card.stream.synchronize()?;
    if card.fault == Some(Fault::Product) {
        card.kernel(faults::flip_sum)?.run(LaunchConfig::new(1, 1), &card.stream, (&mut first,))?;
    }
    Ok(first)
}

struct Load<'a> {
    card: &'a Card,
    multiplier: &'a Multiplier<'a>,
    first: DeviceBuffer<f32>,
    d: DeviceBuffer<f32>,
    tally: Tally,
}

impl Load<'_> {
    /// Goes on for `length`. Gives the number of products, and the time of one once the card is warm.
    fn hold(&mut self, length: Duration) -> Result<(usize, Duration)> {
        let start = Instant::now();
        let mut times = Vec::new();
        let mut products = 0;
        let mut count = 1;
        while times.is_empty() || start.elapsed() < length {
            let time = self.batch(count)?;
            times.push(time);
            products += count;
            count = (BATCH.div_duration_f64(time) as usize).clamp(1, self.card.size(200, 1));
        }
        Ok((products, settled(&times)))
    }

    /// Computes and checks `count` products, and gives the median time of one.
    fn batch(&mut self, count: usize) -> Result<Duration> {
        let Self { card, multiplier, first, d, tally } = self;
        let stream = &card.stream;
        let compare = card.kernel(products::compare)?;
        let flip = card.kernel(faults::flip_sum)?;
        let mut timer = Timer::new(stream);
        simt_host::scope(|scope| {
            let d = scope.lend(d);
            let tally = scope.lend(&mut tally.0);
            for _ in 0..count {
                // A product that writes nothing must not pass on the last one's results.
                scope.poison(d, stream)?;
                timer.time(|| {
                    card.stall_if_slow(scope)?;
                    // SAFETY: the scope holds `d`, and waits for this stream since it has queued the poison there.
                    unsafe { multiplier.queue(d) }
                })?;
                if card.fault == Some(Fault::Burn) {
                    scope.launch(&flip, LaunchConfig::new(1, 1), stream, (d,))?;
                }
                scope.launch(&compare, card.everywhere, stream, (d, &*first, tally))?;
            }
            Ok(())
        })?;
        timer.median()
    }
}
