//! One sort, steered in two ways: by conditional nodes, and by the host.

use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result, poisoned};
use simt_host::graph::{Executable, Graph};

pub(crate) struct Sorter<'a> {
    gpu: &'a Gpu,
    stream: Stream,
    /// A thread for each pair of keys.
    config: LaunchConfig,
    /// Any input is sorted after half as many trips as keys. One more trip finds nothing to swap.
    most_trips: u32,
    keys: DeviceBuffer<u32>,
    /// What the next decision rests on: first the pairs that fall, and then each trip's swaps.
    count: DeviceBuffer<u32>,
    reversals: DeviceBuffer<u32>,
    trips: DeviceBuffer<u32>,
}

pub(crate) struct Outcome {
    pub(crate) keys: Vec<u32>,
    pub(crate) path: Path,
    pub(crate) time: Duration,
}

/// How often the body of the `if` ran, and that of the `while`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Path {
    pub(crate) reversals: u32,
    pub(crate) trips: u32,
}

impl<'a> Sorter<'a> {
    pub(crate) fn new(gpu: &'a Gpu, n: usize) -> Result<Self> {
        Ok(Self {
            gpu,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            config: LaunchConfig::covering(n.div_ceil(2), 128),
            most_trips: n.div_ceil(2) as u32 + 1,
            keys: poisoned(n)?,
            count: poisoned(1)?,
            reversals: poisoned(1)?,
            trips: poisoned(1)?,
        })
    }

    /// The whole sort as a graph. A kernel gets a condition as an argument, and a node tests it.
    pub(crate) fn build(&mut self) -> Result<Graph> {
        let count_falling = self.gpu.kernel(kernels::count_falling)?;
        let choose = self.gpu.kernel(kernels::choose)?;
        let reverse = self.gpu.kernel(kernels::reverse)?;
        let order_pairs = self.gpu.kernel(kernels::order_pairs)?;
        let go_on = self.gpu.kernel(kernels::go_on)?;
        let config = self.config;
        let one_thread = LaunchConfig::new(1, 1);
        let pairs = self.keys.len() as u32 / 2;

        let mut graph = Graph::new()?;
        let backwards = graph.condition(false)?;
        let cleared = graph.add_fill(&[], &mut self.count, 0)?;
        let arguments = (&self.keys, &mut self.count);
        let counted = graph.add_kernel(&[cleared], &count_falling, config, arguments)?;
        let arguments = (&self.count, pairs, backwards);
        let chosen = graph.add_kernel(&[counted], &choose, one_thread, arguments)?;
        let reversed = graph.add_if(&[chosen], backwards, |body| {
            body.add_kernel(&[], &reverse, config, (&mut self.keys, &mut self.reversals))?;
            Ok(())
        })?;

        // It is true again at the start of each launch, so the body runs at least once.
        let again = graph.condition(true)?;
        graph.add_while(&[reversed], again, |body| {
            let mut last = body.add_fill(&[], &mut self.count, 0)?;
            for first in [0usize, 1] {
                let arguments = (&mut self.keys, first, &mut self.count);
                last = body.add_kernel(&[last], &order_pairs, config, arguments)?;
            }
            let arguments = (&self.count, &mut self.trips, self.most_trips, again);
            body.add_kernel(&[last], &go_on, one_thread, arguments)?;
            Ok(())
        })?;
        Ok(graph)
    }

    /// One launch and one wait, however many trips it takes. `executable` comes from `build`.
    pub(crate) fn by_graph(&mut self, executable: &Executable, keys: &[u32]) -> Result<Outcome> {
        self.keys.copy_from(keys)?;
        self.reversals.copy_from(&[0])?;
        self.trips.copy_from(&[0])?;

        let start = Instant::now();
        // SAFETY: its nodes name only this sorter's buffers, and the host waits at once.
        unsafe { executable.launch(&self.stream)? };
        self.stream.synchronize()?;
        let time = start.elapsed();

        let path = Path { reversals: read(&self.reversals)?, trips: read(&self.trips)? };
        Ok(Outcome { keys: self.keys.as_host_vec()?, path, time })
    }

    /// The same kernels. Before each decision, the device stands idle while a count crosses the bus.
    pub(crate) fn by_host(&mut self, keys: &[u32]) -> Result<Outcome> {
        self.keys.copy_from(keys)?;
        let count_falling = self.gpu.kernel(kernels::count_falling)?;
        let reverse = self.gpu.kernel(kernels::reverse)?;
        let order_pairs = self.gpu.kernel(kernels::order_pairs)?;
        let config = self.config;
        let stream = &self.stream;
        let mut path = Path { reversals: 0, trips: 0 };

        // Each scope ends with a wait, after which the host can read the count and decide.
        let start = Instant::now();
        let mut falling = [0];
        simt_host::scope(|scope| {
            let count = scope.lend(&mut self.count);
            scope.set_zero(count, stream)?;
            scope.launch(&count_falling, config, stream, (&self.keys, count))?;
            scope.download(&mut falling, count, stream)
        })?;
        let backwards = falling[0] as usize > self.keys.len() / 4;

        while path.trips < self.most_trips {
            let mut swaps = [0];
            simt_host::scope(|scope| {
                let keys = scope.lend(&mut self.keys);
                let count = scope.lend(&mut self.count);
                // The reversal is queued with the first trip, since it needs no wait of its own.
                if backwards && path.trips == 0 {
                    scope.launch(&reverse, config, stream, (keys, &mut self.reversals))?;
                    path.reversals += 1;
                }
                scope.set_zero(count, stream)?;
                for first in [0usize, 1] {
                    scope.launch(&order_pairs, config, stream, (keys, first, count))?;
                }
                scope.download(&mut swaps, count, stream)
            })?;
            path.trips += 1;
            if swaps[0] == 0 {
                break;
            }
        }
        let time = start.elapsed();
        Ok(Outcome { keys: self.keys.as_host_vec()?, path, time })
    }
}

/// Downloads a counter.
fn read(counter: &DeviceBuffer<u32>) -> Result<u32> {
    Ok(counter.as_host_vec()?[0])
}
