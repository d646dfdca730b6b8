//! The host's side of the sort: its scratch memory, and the order of its launches.

use cust::memory::DeviceSlice;
use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result, poisoned};
use kernels::{DIGITS, KEY_TILE, PAIR_TILE, PLACES, THREADS};
use simt::{View, ViewMut};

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
}

/// Sorts columns of one length, any number of times.
pub struct Sorter<'gpu> {
    count_digits: Function<'gpu, (View<u32>, ViewMut<Row>)>,
    sort_keys: Function<'gpu, SortKeys>,
    sort_pairs: Function<'gpu, SortPairs>,
    counting_blocks: u32,
    counts: DeviceBuffer<Row>,
    status: DeviceBuffer<Row>,
    /// A pass cannot work in place, so passes take turns writing here and to the output.
    spare: Columns,
}

impl<'gpu> Sorter<'gpu> {
    /// A sorter for columns as long as `input`'s, which has from 1 to [`kernels::MOST_KEYS`] keys.
    pub fn new(gpu: &'gpu Gpu, input: &Columns) -> Result<Self> {
        let count_digits = gpu.kernel(kernels::count_digits)?;
        let tiles =
            input.keys.len().div_ceil(if input.values.is_empty() { KEY_TILE } else { PAIR_TILE });
        Ok(Self {
            counting_blocks: count_digits.resident_blocks(THREADS, 0)?.min(tiles as u32),
            count_digits,
            sort_keys: gpu.kernel(kernels::sort_keys)?,
            sort_pairs: gpu.kernel(kernels::sort_pairs)?,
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

    /// Queues a stable sort by the keys' lowest `bytes`, from 1 to 4.
    ///
    /// # Safety
    ///
    /// The sorter and both columns outlive the work, and nothing writes `input` meanwhile.
    pub unsafe fn sort(
        &mut self,
        input: &Columns,
        bytes: u32,
        output: &mut Columns,
        stream: &Stream,
    ) -> Result<()> {
        // SAFETY: the caller keeps everything alive.
        unsafe {
            self.counts.set_zero_async(stream)?;
            self.count_digits.launch(
                LaunchConfig::new(self.counting_blocks, THREADS),
                stream,
                (&input.keys, &mut self.counts),
            )?;
        }
        let slices =
            |columns: &Columns| -> [DeviceSlice<u32>; 2] { [*columns.keys, *columns.values] };
        let (mut from, tiles) =
            (slices(input), LaunchConfig::new(self.status.len() as u32, THREADS));
        for place in 0..bytes {
            // Counted from the end, so that the last pass writes the output.
            let mut to = slices(if (bytes - place) % 2 == 1 { output } else { &self.spare });
            let ([keys, values], [to_keys, to_values], counts) = (&from, &mut to, &self.counts);
            // SAFETY: a pass reads what the stream has finished writing, and writes the other columns.
            unsafe {
                self.status.set_zero_async(stream)?;
                if values.is_empty() {
                    self.sort_keys.launch(
                        tiles,
                        stream,
                        (keys, place, counts, &mut self.status, to_keys),
                    )?;
                } else {
                    self.sort_pairs.launch(
                        tiles,
                        stream,
                        (keys, values, place, counts, &mut self.status, to_keys, to_values),
                    )?;
                }
            }
            from = to;
        }
        Ok(())
    }
}
