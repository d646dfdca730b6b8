//! The host's part of a round trip, which is the same in every kind of memory.

use std::ops::DerefMut;
use std::time::{Duration, Instant};

use cust::error::CudaResult;
use cust::prelude::*;
use harness::{Function, LaunchConfig, Result, poison_value};
use simt::{View, ViewMut};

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
    /// The host's writes, the device's part and the host's reads, in the median trip.
    pub(crate) stages: [Duration; 3],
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
        mut compute: impl FnMut(&M, &M, &mut M) -> simt_host::Result<()>,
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
            compute(&a, &b, &mut out)?;
            let computed = Instant::now();
            sums.copy_from_slice(&out);
            trips.push([written - start, computed - written, computed.elapsed()]);
        }
        // The first trip pays for touching new pages.
        let timed = &mut trips[1..];
        timed.sort_by_key(|stages| stages.iter().sum::<Duration>());
        Ok(Outcome { sums, stages: timed[timed.len() / 2] })
    }
}
