//! Tells the driver where the pages of a managed vector belong. Hints change the speed, never the result.
//!
//! cust has hints only for a whole buffer, so these are the driver's own calls.

use std::ops::Range;

use cuda_loader::calls::{cuMemAdvise, cuMemPrefetchAsync};
use cust::memory::UnifiedBuffer;
use cust::stream::Stream;
use harness::{Gpu, Result};

const SET_PREFERRED_LOCATION: u32 = 3;
const SET_ACCESSED_BY: u32 = 5;

/// Makes `gpu` the home of the `rows` of `vector`, and lets it read the other rows where they are.
pub(crate) fn place(
    vector: &UnifiedBuffer<f64>,
    rows: Range<usize>,
    gpu: &Gpu,
    stream: &Stream,
) -> Result<()> {
    let device = gpu.device().as_raw();
    // With a mapping, reading a neighbour's row is a load over the link. With none it is a page fault,
    // and the page would go back and forth in each iteration.
    let (start, bytes) = extent(vector);
    // SAFETY: the range is managed memory, and advice changes none of its values.
    unsafe { cuMemAdvise(start, bytes, SET_ACCESSED_BY, device) }.result()?;
    if rows.is_empty() {
        return Ok(());
    }

    let (start, bytes) = extent(&vector[rows]);
    // SAFETY: these rows are a part of that range.
    unsafe { cuMemAdvise(start, bytes, SET_PREFERRED_LOCATION, device) }.result()?;
    // Moving the pages now, all at once, is far faster than a fault for each.
    // SAFETY: the stream is alive, and a page keeps its address and its values as it moves.
    Ok(unsafe { cuMemPrefetchAsync(start, bytes, device, stream.as_inner().cast()) }.result()?)
}

fn extent(elements: &[f64]) -> (u64, usize) {
    (elements.as_ptr().addr() as u64, size_of_val(elements))
}
