//! The launches of [`LentSorter::sort`](crate::LentSorter::sort), for a caller that has no scope.
//!
//! The benchmarks use this, since they take turns with CUB in one stream and do their own waiting.

use cust::prelude::*;
use harness::Result;

use crate::{Columns, Sorter, writes_output};

impl Sorter<'_> {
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
        let Self { launches, counts, status, spare } = self;
        // SAFETY: the caller keeps `counts` and `input` alive, and does not write `input`.
        unsafe {
            counts.set_zero_async(stream)?;
            let arguments = (&input.keys, &mut *counts);
            launches.count_digits.launch(launches.counting_grid, stream, arguments)?;
        }
        for place in 0..bytes {
            let (to, previous) = match writes_output(place, bytes) {
                true => (&mut *output, &*spare),
                false => (&mut *spare, &*output),
            };
            let Columns { keys, values } = if place == 0 { input } else { previous };
            let Columns { keys: to_keys, values: to_values } = to;
            let counts = &*counts;
            let status = &mut *status;
            // SAFETY: the caller keeps all the buffers alive. A pass reads columns that the stream has
            // finished writing, and writes the other ones.
            unsafe {
                status.set_zero_async(stream)?;
                if values.is_empty() {
                    let arguments = (keys, place, counts, status, to_keys);
                    launches.sort_keys.launch(launches.block_per_tile, stream, arguments)?;
                } else {
                    let arguments = (keys, values, place, counts, status, to_keys, to_values);
                    launches.sort_pairs.launch(launches.block_per_tile, stream, arguments)?;
                }
            }
        }
        Ok(())
    }
}
