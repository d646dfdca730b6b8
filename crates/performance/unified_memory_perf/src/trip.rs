//! The host's part of a round trip, which is the same in every kind of memory.

use std::ops::DerefMut;
use std::time::{Duration, Instant};

use cust::error::CudaResult;
use cust::prelude::*;
use harness::{LaunchConfig, Result, poison_value};
use simt::{View, ViewMut};
use simt_host::Function;

type AddParameters = (View<f32>, View<f32>, ViewMut<f32>);

/// The work at one size.
pub(crate) struct Trip<'a> {
    pub(crate) device: Device,
    pub(crate) add: &'a Function<'a, AddParameters>,
    pub(crate) stream: &'a Stream,
    pub(crate) a: &'a [f32],
    pub(crate) b: &'a [f32],
    pub(crate) repeats: usize,
}

pub(crate) struct Outcome {
    /// What the host read in the last trip.
    pub(crate) sums: Vec<f32>,
    /// The time of each of the [`STAGES`] in the median trip.
    pub(crate) stages: [Duration; 5],
    /// The standard deviation of the whole trips' times, in seconds.
    pub(crate) deviation: f64,
}

/// The parts of a trip, as the host sees them. A call that only queues work is short, and the work's
/// own time falls into a later wait.
pub(crate) const STAGES: [&str; 5] = ["host write", "to device", "launch", "to host", "host read"];

/// When the launch began and returned. That divides the device's part of a trip in three.
pub(crate) struct Marks([Instant; 2]);

impl Marks {
    pub(crate) fn time_launch<R>(&mut self, launch: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = launch();
        self.0 = [start, Instant::now()];
        result
    }
}

impl Trip<'_> {
    pub(crate) fn config(&self) -> LaunchConfig {
        LaunchConfig::covering(self.a.len(), 256)
    }

    /// Times round trips through three buffers from `allocate`. `compute` does the device's part, and
    /// waits for it.
    ///
    /// It goes by the host's clock, because events would miss the page faults that the host takes.
    pub(crate) fn time<M: DerefMut<Target = [f32]>>(
        &self,
        allocate: impl Fn(usize) -> CudaResult<M>,
        mut compute: impl FnMut(&M, &M, &mut M, &mut Marks) -> simt_host::Result<()>,
    ) -> Result<Outcome> {
        let len = self.a.len();
        let mut a = allocate(len)?;
        let mut b = allocate(len)?;
        let mut out = allocate(len)?;
        let mut sums = vec![0.0; len];
        let mut trips = Vec::new();
        for _ in 0..=self.repeats {
            out.fill(poison_value());
            let start = Instant::now();
            a.copy_from_slice(self.a);
            b.copy_from_slice(self.b);
            let written = Instant::now();
            let mut marks = Marks([written; 2]);
            compute(&a, &b, &mut out, &mut marks)?;
            let computed = Instant::now();
            sums.copy_from_slice(&out);
            let Marks([launching, launched]) = marks;
            let times = [start, written, launching, launched, computed, Instant::now()];
            trips.push(std::array::from_fn::<_, 5, _>(|stage| times[stage + 1] - times[stage]));
        }
        // The first trip pays for touching new pages.
        let timed = &mut trips[1..];
        timed.sort_by_key(|stages| stages.iter().sum::<Duration>());
        let totals = timed.iter().map(|stages| stages.iter().sum::<Duration>().as_secs_f64());
        let deviation = standard_deviation(&totals.collect::<Vec<_>>());
        Ok(Outcome { sums, stages: timed[timed.len() / 2], deviation })
    }
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}
