//! What each lane gets back from an operation that a warp does together.

use crate::POISON;

pub(crate) const WARP_SIZE: u32 = 32;

/// An operation that the lanes of a mask do together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collective {
    /// Waits, and orders memory among the lanes.
    Sync,
    /// Gives the mask of the lanes whose value is not zero.
    Ballot,
    /// Gives 1 if any lane's value is not zero.
    Any,
    /// Gives 1 if no lane's value is zero.
    All,
    /// Gives the mask of the lanes whose value equals the caller's.
    MatchAny,
    /// Gives 1 if all values are equal.
    MatchAll,
    /// Gives another lane's value.
    Shuffle(Shuffle),
}

/// How a shuffle's operand picks the lane to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shuffle {
    /// It is the lane's number in the caller's segment.
    Index,
    /// It is subtracted from the caller's lane.
    Up,
    /// It is added to the caller's lane.
    Down,
    /// It is xored with the caller's lane.
    Xor,
}

/// What one lane brings to a [`Collective`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contribution {
    pub(crate) value: u64,
    pub(crate) operand: u32,
    pub(crate) width: u32,
}

/// The numbers of the set bits of `mask`, rising.
pub(crate) fn lanes(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(lane)
    })
}

impl Collective {
    /// The result for `lane`, when the lanes in `present` have brought `brought`.
    pub(crate) fn result(self, lane: u32, present: u32, brought: &[Contribution]) -> u64 {
        let own = brought[lane as usize];
        let lanes_where = |test: &dyn Fn(u64) -> bool| {
            lanes(present)
                .filter(|&l| test(brought[l as usize].value))
                .fold(0, |mask, l| mask | 1 << l)
        };
        match self {
            Self::Sync => 0,
            Self::Ballot => u64::from(lanes_where(&|value| value != 0)),
            Self::Any => u64::from(lanes_where(&|value| value != 0) != 0),
            Self::All => u64::from(lanes_where(&|value| value != 0) == present),
            Self::MatchAny => u64::from(lanes_where(&|value| value == own.value)),
            Self::MatchAll => u64::from(lanes_where(&|value| value == own.value) == present),
            Self::Shuffle(mode) => match mode.source(lane, own.operand, own.width) {
                source if present >> source & 1 == 1 => brought[source as usize].value,
                // The hardware's result is undefined. Only the checker objects to fetching it.
                _ => POISON.into(),
            },
        }
    }
}

impl Shuffle {
    /// The lane that `lane` reads: itself, where the operand points out of its segment.
    pub(crate) fn source(self, lane: u32, operand: u32, width: u32) -> u32 {
        let operand = operand % WARP_SIZE;
        let first = lane / width * width;
        let source = match self {
            Self::Index => Some(first + operand % width),
            Self::Up => lane.checked_sub(operand).filter(|&source| source >= first),
            Self::Down => Some(lane + operand),
            // This one alone may read from an earlier segment.
            Self::Xor => Some(lane ^ operand),
        };
        source.filter(|&source| source < first + width).unwrap_or(lane)
    }
}
