//! Patterns that are written to memory and read back.
//!
//! Each word follows from its position alone, so checking it takes no second copy that could be wrong too.

use simt::prelude::*;

/// Where a tally has the number of wrong words.
pub const WRONG_WORDS: usize = 0;

/// Where it has the bits that were wrong in any of them.
pub const WRONG_BITS: usize = 1;

/// The elements of a tally. They start as zeros.
pub const TALLY: usize = 2;

/// A rule that gives each position its word.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Pattern {
    kind: u64,
    /// The bits that are inverted.
    mask: u64,
}

impl Pattern {
    /// All zeros, for bits that are stuck.
    pub const SOLID: Self = Self { kind: 0, mask: 0 };
    /// Each bit unlike its neighbours, for charge that leaks between cells.
    pub const CHECKERED: Self = Self { kind: 1, mask: 0 };
    /// A single one that walks along the word, for data lines that touch.
    pub const WALKING: Self = Self { kind: 2, mask: 0 };
    /// Each word's own position, for two addresses that lead to one cell.
    pub const ADDRESS: Self = Self { kind: 3, mask: 0 };
    /// For faults that depend on the data.
    pub const RANDOM: Self = Self { kind: 4, mask: 0 };

    /// The same with every bit the other way.
    #[must_use]
    pub const fn inverted(self) -> Self {
        Self { mask: !self.mask, ..self }
    }

    /// The word at `position`.
    #[inline(always)]
    pub fn word(self, position: u64) -> u64 {
        let plain = match self.kind {
            0 => 0,
            1 => 0x5555_5555_5555_5555 << (position % 2),
            2 => 1 << (position % 64),
            3 => position,
            _ => split_mix(position),
        };
        plain ^ self.mask
    }
}

/// The output of the SplitMix64 generator after `position` steps.
#[inline(always)]
fn split_mix(position: u64) -> u64 {
    let state = position.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// Fills `words` with the pattern, from the position `first` on.
#[kernel]
pub fn write(words: ViewMut<u64>, pattern: Pattern, first: u64) {
    for i in thread::grid_stride(words.len()) {
        words.set(i, pattern.word(first + i as u64));
    }
}

/// Adds the words that are not as [`write`] leaves them to `tally`.
#[kernel]
pub fn verify(words: View<u64>, pattern: Pattern, first: u64, tally: ViewMut<u64>) {
    let differences =
        thread::grid_stride(words.len()).map(|i| words.get(i) ^ pattern.word(first + i as u64));
    add_to_tally(differences, tally);
}

/// Each of the `differences` has the bits in which one word is wrong.
#[inline(always)]
pub(crate) fn add_to_tally(differences: impl Iterator<Item = u64>, tally: ViewMut<u64>) {
    let mut words = 0;
    let mut bits = 0;
    for difference in differences {
        words += u64::from(difference != 0);
        bits |= difference;
    }
    if words > 0 {
        tally.atomic_add(WRONG_WORDS, words);
        tally.atomic_or(WRONG_BITS, bits);
    }
}
