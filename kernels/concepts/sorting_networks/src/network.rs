//! Which slots each network compares, and when.
//!
//! In both, every comparator puts the key that comes first in the lower slot. So slots past an
//! array's end can stand for keys that come after all others: those would never move, and a
//! comparator that touches one is skipped. No key is set aside as padding, and any length works.

use simt::Element;

use crate::TILE;

/// A set of comparators that share no slot, and so can all run at once.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Stage {
    /// It is part of merging two sorted runs into one of this size.
    pub size: u32,
    /// This starts at half the size, and halves with each stage of the merge.
    pub stride: u32,
}

impl Stage {
    /// The stage that sorts neighbours.
    pub const FIRST: Self = Self { size: 2, stride: 1 };

    /// The stage after this one.
    #[inline(always)]
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self { size, stride: 1 } => Self { size: 2 * size, stride: size },
            Self { size, stride } => Self { size, stride: stride / 2 },
        }
    }

    /// The `n`th slot of those whose number has the `stride` bit clear.
    #[inline(always)]
    fn slot(self, n: u32) -> u32 {
        2 * n - (n & (self.stride - 1))
    }
}

/// A sorting network.
pub trait Network {
    /// The lower and the higher slot of a stage's `n`th comparator. There is at most one for every
    /// two slots.
    fn comparator(stage: Stage, n: u32) -> Option<(u32, u32)>;

    /// Whether no comparator of the stage reaches from one tile into another.
    fn stays_in_tile(stage: Stage) -> bool;
}

/// Bitonic sort. A merge first compares one sorted run with the other in reverse. That leaves the
/// earlier keys in the lower half, and the later stages put each half in order by itself.
#[derive(Debug)]
pub enum Bitonic {}

impl Network for Bitonic {
    #[inline(always)]
    fn comparator(stage: Stage, n: u32) -> Option<(u32, u32)> {
        let low = stage.slot(n);
        let is_first = stage.stride == stage.size / 2;
        Some((low, if is_first { low ^ (stage.size - 1) } else { low + stage.stride }))
    }

    #[inline(always)]
    fn stays_in_tile(stage: Stage) -> bool {
        stage.stride < TILE
    }
}

/// Batcher's odd-even merge sort. It merges the runs' even slots and their odd slots, and then compares
/// neighbours. It has fewer comparators, but in a long run even the shortest ones cross tiles.
#[derive(Debug)]
pub enum OddEven {}

impl Network for OddEven {
    #[inline(always)]
    fn comparator(stage: Stage, n: u32) -> Option<(u32, u32)> {
        let slot = stage.slot(n);
        if stage.stride == stage.size / 2 {
            return Some((slot, slot + stage.stride));
        }
        // The first and the last `stride` slots of a run have no partner.
        (slot & (stage.size - 1) >= stage.stride).then(|| (slot - stage.stride, slot))
    }

    #[inline(always)]
    fn stays_in_tile(stage: Stage) -> bool {
        stage.size <= TILE
    }
}
