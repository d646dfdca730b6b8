//! One sort, steered in two ways: by conditional nodes, and by the host.

use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::graph::{Executable, Graph};
use harness::{Gpu, LaunchConfig, Result, poisoned};

pub(crate) struct Sorter<'a> {
    gpu: &'a Gpu,
    stream: Stream,
    /// A thread for each pair of keys.
    config: LaunchConfig,
    /// Half as many trips as keys sort any input, and one more sees that.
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
        let &mut Self { gpu, config, most_trips, .. } = self;
        let [mut keys, mut count, mut reversals, mut trips] =
            [*self.keys, *self.count, *self.reversals, *self.trips];
        let (one, pairs) = (LaunchConfig::new(1, 1), keys.len() as u32 / 2);
        let (count_falling, choose) =
            (gpu.kernel(kernels::count_falling)?, gpu.kernel(kernels::choose)?);
        let (reverse, order_pairs) =
            (gpu.kernel(kernels::reverse)?, gpu.kernel(kernels::order_pairs)?);
        let go_on = gpu.kernel(kernels::go_on)?;

        let mut graph = Graph::new()?;
        let backwards = graph.condition(false)?;
        let cleared = graph.add_fill(&[], &mut count, 0)?;
        let counted = graph.add_kernel(&[cleared], &count_falling, config, (&keys, &mut count))?;
        let chosen = graph.add_kernel(&[counted], &choose, one, (&count, pairs, backwards))?;
        let turned = graph.add_if(&[chosen], backwards, |body| {
            body.add_kernel(&[], &reverse, config, (&mut keys, &mut reversals)).map(drop)
        })?;

        // It is true again at the start of each launch, so the body runs at least once.
        let again = graph.condition(true)?;
        graph.add_while(&[turned], again, |body| {
            let mut last = body.add_fill(&[], &mut count, 0)?;
            for first in [0usize, 1] {
                let arguments = (&mut keys, first, &mut count);
                last = body.add_kernel(&[last], &order_pairs, config, arguments)?;
            }
            body.add_kernel(&[last], &go_on, one, (&count, &mut trips, most_trips, again)).map(drop)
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
        let &mut Self { gpu, config, most_trips, .. } = self;
        let (stream, [mut keys, mut count]) = (&self.stream, [*self.keys, *self.count]);
        let (count_falling, reverse) =
            (gpu.kernel(kernels::count_falling)?, gpu.kernel(kernels::reverse)?);
        let order_pairs = gpu.kernel(kernels::order_pairs)?;
        let mut path = Path { reversals: 0, trips: 0 };

        let start = Instant::now();
        // SAFETY: all is in one stream, and every path ends with a `read`, which waits for it.
        unsafe {
            count.set_zero_async(stream)?;
            count_falling.launch(config, stream, (&keys, &mut count))?;
            if read(&count)? as usize > keys.len() / 4 {
                reverse.launch(config, stream, (&mut keys, &mut self.reversals))?;
                path.reversals += 1;
            }
            while path.trips < most_trips {
                count.set_zero_async(stream)?;
                for first in [0usize, 1] {
                    order_pairs.launch(config, stream, (&mut keys, first, &mut count))?;
                }
                path.trips += 1;
                if read(&count)? == 0 {
                    break;
                }
            }
        }
        let time = start.elapsed();
        Ok(Outcome { keys: keys.as_host_vec()?, path, time })
    }
}

/// Waits for the device, and downloads a counter.
fn read(counter: &DeviceSlice<u32>) -> Result<u32> {
    Ok(counter.as_host_vec()?[0])
}
