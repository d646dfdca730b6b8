//! The host's side of the sort: its scratch memory, and the order of its launches.

mod unscoped;

use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result, poisoned};
use kernels::{DIGITS, KEY_TILE, PAIR_TILE, PLACES, THREADS};
use simt::{View, ViewMut};
use simt_host::{Lent, Scope};

/// A counter for each value of a digit.
type Row = [u32; DIGITS];
type SortKeys = (View<u32>, u32, View<Row>, ViewMut<Row>, ViewMut<u32>);
type SortPairs = (View<u32>, View<u32>, u32, View<Row>, ViewMut<Row>, ViewMut<u32>, ViewMut<u32>);

/// Keys, and the values that go with them if there are any.
pub struct Columns {
    /// What is sorted.
    pub keys: DeviceBuffer<u32>,
    /// As many as the keys, or none.
    pub values: DeviceBuffer<u32>,
}

impl Columns {
    /// Poisoned columns of the same lengths.
    pub fn like(&self) -> Result<Self> {
        Ok(Self { keys: poisoned(self.keys.len())?, values: poisoned(self.values.len())? })
    }

    /// Lends both buffers to `scope`.
    pub fn lend<'scope>(&'scope mut self, scope: &Scope<'scope, '_>) -> LentColumns<'scope> {
        LentColumns { keys: scope.lend(&mut self.keys), values: scope.lend(&mut self.values) }
    }
}

/// [`Columns`] that a scope's work can use any number of times.
#[derive(Clone, Copy)]
pub struct LentColumns<'scope> {
    /// What is sorted.
    pub keys: Lent<'scope, u32>,
    /// As many as the keys, or none.
    pub values: Lent<'scope, u32>,
}

/// Sorts columns of one length, any number of times.
pub struct Sorter<'gpu> {
    launches: Launches<'gpu>,
    /// A histogram for each of a key's four digits.
    counts: DeviceBuffer<Row>,
    /// A row for each tile, in which its block publishes its counts for the look-back.
    status: DeviceBuffer<Row>,
    /// A pass cannot work in place, so passes take turns writing here and to the output.
    spare: Columns,
}

/// The kernels, and the grids that they run in.
struct Launches<'gpu> {
    count_digits: Function<'gpu, (View<u32>, ViewMut<Row>)>,
    sort_keys: Function<'gpu, SortKeys>,
    sort_pairs: Function<'gpu, SortPairs>,
    counting_grid: LaunchConfig,
    block_per_tile: LaunchConfig,
}

impl<'gpu> Sorter<'gpu> {
    /// A sorter for columns as long as `input`'s, which has from 1 to [`kernels::MOST_KEYS`] keys.
    pub fn new(gpu: &'gpu Gpu, input: &Columns) -> Result<Self> {
        let count_digits = gpu.kernel(kernels::count_digits)?;
        let tile = if input.values.is_empty() { KEY_TILE } else { PAIR_TILE };
        let tiles = input.keys.len().div_ceil(tile);
        let counting_blocks = count_digits.resident_blocks(THREADS, 0)?.min(tiles as u32);
        Ok(Self {
            launches: Launches {
                count_digits,
                sort_keys: gpu.kernel(kernels::sort_keys)?,
                sort_pairs: gpu.kernel(kernels::sort_pairs)?,
                counting_grid: LaunchConfig::new(counting_blocks, THREADS),
                block_per_tile: LaunchConfig::new(tiles as u32, THREADS),
            },
            counts: poisoned(PLACES)?,
            status: poisoned(tiles)?,
            spare: input.like()?,
        })
    }

    /// The device memory that it holds.
    pub fn scratch_bytes(&self) -> usize {
        (self.counts.len() + self.status.len()) * size_of::<Row>()
            + (self.spare.keys.len() + self.spare.values.len()) * size_of::<u32>()
    }

    /// Lends its scratch memory to `scope`, so that sorts can be queued there.
    pub fn lend<'scope>(&'scope mut self, scope: &Scope<'scope, '_>) -> LentSorter<'scope> {
        LentSorter {
            launches: &self.launches,
            counts: scope.lend(&mut self.counts),
            status: scope.lend(&mut self.status),
            spare: self.spare.lend(scope),
        }
    }
}

/// A [`Sorter`] whose scratch memory is lent to a scope.
#[derive(Clone, Copy)]
pub struct LentSorter<'scope> {
    launches: &'scope Launches<'scope>,
    counts: Lent<'scope, Row>,
    status: Lent<'scope, Row>,
    spare: LentColumns<'scope>,
}

impl<'scope> LentSorter<'scope> {
    /// Queues a stable sort by the keys' lowest `bytes`, from 1 to 4.
    pub fn sort(
        self,
        scope: &Scope<'scope, '_>,
        input: LentColumns<'scope>,
        bytes: u32,
        output: LentColumns<'scope>,
        stream: &'scope Stream,
    ) -> simt_host::Result<()> {
        let Self { launches, counts, status, spare } = self;

        // 1. Count how often each digit occurs, in all four places at once.
        scope.set_zero(counts, stream)?;
        scope.launch(
            &launches.count_digits,
            launches.counting_grid,
            stream,
            (input.keys, counts),
        )?;

        // 2. Sort by each byte, from the lowest up. A pass reads what the one before it wrote.
        let mut from = input;
        for place in 0..bytes {
            let to = if writes_output(place, bytes) { output } else { spare };
            scope.set_zero(status, stream)?;
            if from.values.is_empty() {
                let arguments = (from.keys, place, counts, status, to.keys);
                scope.launch(&launches.sort_keys, launches.block_per_tile, stream, arguments)?;
            } else {
                let arguments = (from.keys, from.values, place, counts, status, to.keys, to.values);
                scope.launch(&launches.sort_pairs, launches.block_per_tile, stream, arguments)?;
            }
            from = to;
        }
        Ok(())
    }
}

/// Passes alternate between the output and the spare columns, such that the last writes the output.
fn writes_output(pass: u32, passes: u32) -> bool {
    (passes - pass) % 2 == 1
}
