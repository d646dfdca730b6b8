//! Patterns over nearly all of a GPU's free memory.

use cust::device::DeviceAttribute;
use cust::error::CudaError;
use cust::prelude::*;
use kernels::patterns::Pattern;
use runner::diagnose::Fault;
use simt_host::Result;

use super::card::{Card, Tally};
use super::{deliver, expected};
use crate::metric::Metric;
use crate::protocol::Figure;

/// Each is also written inverted, so that every bit has held both values beside each kind of neighbour.
const PATTERNS: [Pattern; 5] =
    [Pattern::SOLID, Pattern::CHECKERED, Pattern::WALKING, Pattern::ADDRESS, Pattern::RANDOM];

const WORD: usize = size_of::<u64>();

pub(super) fn examine(card: &Card) -> Result<()> {
    let total = card.device().total_memory()?;
    let _rival =
        (card.fault == Some(Fault::Occupied)).then(|| allocate(card, total / 2)).transpose()?;
    let mut tally = Tally::new()?;

    // An integrated GPU's memory is the host's too, and the system would kill for lack of it.
    let is_integrated = card.device().get_attribute(DeviceAttribute::Integrated)? != 0;
    let (free, _) = cust::memory::mem_get_info()?;
    let left_for_the_driver = card.size(128 << 20, 0);
    let wanted = if is_integrated { free / 2 } else { free.saturating_sub(left_for_the_driver) };
    let mut blocks = allocate(card, wanted)?;
    let bytes = WORD * blocks.iter().map(|block| block.len()).sum::<usize>();
    if bytes == 0 {
        return Err(simt_host::Error::other("no memory is free; stop the programs that hold it"));
    }

    let share = Figure::new(100.0 * bytes as f64 / total as f64);
    let share = if is_integrated { share } else { share.at_least(expected::TESTED_PERCENT) };
    let sizes =
        format!("{} of {} MiB, of which {} were free", bytes >> 20, total >> 20, free >> 20);
    deliver(card.number, Metric::MemoryTested, Ok(share.with_detail(sizes)));

    for pattern in PATTERNS {
        write_all(card, &mut blocks, pattern)?;
        verify_all(card, &blocks, pattern, &mut tally)?;
        write_all(card, &mut blocks, pattern.inverted())?;
        if card.fault == Some(Fault::Memory) {
            card.damage(blocks.last_mut().expect("some bytes were had"))?;
        }
        verify_all(card, &blocks, pattern.inverted(), &mut tally)?;
    }
    let errors = tally.figure(format!("wrong words in {} patterns", 2 * PATTERNS.len()))?;
    deliver(card.number, Metric::MemoryErrors, Ok(errors));
    Ok(())
}

/// As much of `wanted` bytes as can be had. Free memory may lie in pieces, so the blocks get smaller.
fn allocate(card: &Card, mut wanted: usize) -> Result<Vec<DeviceBuffer<u64>>> {
    let mut size = card.size(4 << 30, 1 << 20);
    let smallest = card.size(2 << 20, 1 << 16);
    let mut blocks = Vec::new();
    while size >= smallest {
        // SAFETY: a pattern is written to each block before anything reads it.
        match (size <= wanted).then(|| unsafe { DeviceBuffer::uninitialized(size / WORD) }) {
            Some(Ok(block)) => {
                blocks.push(block);
                wanted -= size;
            }
            None | Some(Err(CudaError::OutOfMemory)) => size /= 2,
            Some(Err(error)) => return Err(error.into()),
        }
    }
    Ok(blocks)
}

/// All blocks are written before any is read. That pushes each out of the cache, and lets a write
/// to the wrong address show in another block.
fn write_all(card: &Card, blocks: &mut [DeviceBuffer<u64>], pattern: Pattern) -> Result<()> {
    let mut first = 0;
    for block in blocks {
        card.write(block, pattern, first)?;
        first += block.len() as u64;
    }
    Ok(())
}

fn verify_all(
    card: &Card,
    blocks: &[DeviceBuffer<u64>],
    pattern: Pattern,
    tally: &mut Tally,
) -> Result<()> {
    let mut first = 0;
    for block in blocks {
        card.verify(block, pattern, first, tally)?;
        first += block.len() as u64;
    }
    Ok(())
}
