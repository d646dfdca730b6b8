//! Bitmaps with a bit for each byte.

use std::ops::Range;

/// The number of each 64-bit word that stands for some of `bytes`, with the mask of those.
#[inline(always)]
pub(crate) fn masks(Range { start, end }: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let first = start / 64;
    let past_last = end.div_ceil(64);
    let from_start = u64::MAX << (start % 64);
    let before_end = u64::MAX >> (end.wrapping_neg() % 64);
    (first..past_last).map(move |word| {
        let low = if word == first { from_start } else { u64::MAX };
        let high = if word + 1 == past_last { before_end } else { u64::MAX };
        (word, low & high)
    })
}

#[test]
fn the_masks_have_a_bit_for_each_byte_and_no_other() {
    for bytes in (0..200).flat_map(|start| (start..200).map(move |end| start..end)) {
        let set_in = |(word, mask): (usize, u64)| {
            (0..64).filter(move |bit| mask >> bit & 1 == 1).map(move |bit| 64 * word + bit)
        };
        assert!(masks(bytes.clone()).flat_map(set_in).eq(bytes));
    }
}
