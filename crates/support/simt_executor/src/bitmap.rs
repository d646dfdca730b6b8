//! Bitmaps with a bit for each byte.

use std::ops::Range;

/// The number of each 64-bit word that stands for some of `bytes`, with the mask of those.
pub(crate) fn masks(Range { start, end }: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (start / 64..end.div_ceil(64)).map(move |word| {
        let below =
            |bit: usize| !u64::MAX.unbounded_shl(bit.saturating_sub(word * 64).min(64) as u32);
        (word, below(end) & !below(start))
    })
}
