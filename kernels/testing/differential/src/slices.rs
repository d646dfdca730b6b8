//! Slices and arrays: comparing, moving, sorting and searching.

use core::cmp::Reverse;
use core::hint::black_box;

use crate::digest::{all, bits};
use crate::inputs::{bytes, numbers, single};

fn sorted(x: u32) -> [u32; 40] {
    let mut values = numbers(x, 60);
    values.sort_unstable();
    values
}

/// A length that the compiler cannot know, up to `most`.
fn len(x: u32, most: usize) -> usize {
    x as usize % (most + 1)
}

group! {
    slices;

    fn sort_any_length(x) {
        let mut values = numbers::<100>(x, 1 + x);
        values[..len(x, 100)].sort_unstable();
        values
    }
    fn sort_bytes_in_reverse(x) {
        let mut values = bytes::<33>(x);
        values.sort_unstable_by_key(|&byte| Reverse(byte));
        values
    }
    fn sort_pairs(x) {
        let mut pairs = numbers::<21>(x, 1000).map(|n| ((n % 5) as u8, u64::from(n)));
        pairs.sort_unstable();
        pairs
    }
    fn sort_floats(x) {
        let mut values: [f32; 19] = core::array::from_fn(|salt| single(x, salt as u32));
        values.sort_unstable_by(f32::total_cmp);
        values.map(bits)
    }
    fn median(x) { *numbers::<31>(x, 500).select_nth_unstable(len(x, 30)).1 }
    fn binary_search(x) { sorted(x).binary_search(&(x % 60)).map(|index| sorted(x)[index]) }
    fn partition_point(x) { sorted(x).partition_point(|&value| value < x % 60) }
    fn is_sorted(x) { numbers::<4>(x, 3).is_sorted() }
    fn compare_bytes(x) { bytes::<9>(x / 2)[..len(x, 9)].cmp(&bytes::<9>(x / 2 + x % 2)[..len(x / 3, 9)]) }
    fn compare_words(x) { (numbers::<3>(x, 2) == numbers(x + 1, 2), numbers::<3>(x, 2) < numbers(x + 1, 2)) }
    fn prefixes(x) {
        let values = numbers::<6>(x, 2);
        (values.starts_with(&[1, 0]), values.ends_with(&values[..len(x, 3)]), values.strip_prefix(&[0]).map(<[u32]>::len))
    }
    fn contains(x) { (bytes::<70>(x).contains(&7), numbers::<20>(x, 40).contains(&7)) }
    fn reverse(x) {
        let mut values = bytes::<37>(x);
        values[..len(x, 37)].reverse();
        values
    }
    fn rotate(x) {
        let mut values = numbers::<90>(x, 1000);
        values.rotate_left(len(x, 90));
        values
    }
    fn copy_overlapping(x) {
        let mut values = bytes::<48>(x);
        values.copy_within(len(x, 16)..len(x, 16) + len(x / 17, 16), len(x / 5, 30));
        values
    }
    fn copy_unaligned(x) {
        let mut values = [0; 300];
        values[len(x, 7)..][..len(x, 290)].copy_from_slice(&bytes::<300>(x)[len(x, 5)..][..len(x, 290)]);
        values
    }
    fn fill(x) {
        let mut values = [1u16; 200];
        values[len(x, 50)..len(x, 50) + len(x, 149)].fill(if x & 1 == 0 { 0 } else { x as u16 });
        values
    }
    fn swap_halves(x) {
        let mut values = numbers::<16>(x, 1000);
        let (front, back) = values.split_at_mut(8);
        front[..len(x, 8)].swap_with_slice(&mut back[..len(x, 8)]);
        values
    }
    fn windows(x) { all(numbers::<12>(x, 99).windows(1 + len(x, 4)).map(|window| window.iter().sum::<u32>())) }
    fn chunks(x) { (all(bytes::<23>(x).chunks(1 + len(x, 6))), all(bytes::<23>(x).rchunks_exact(1 + len(x, 6)))) }
    fn runs(x) { all(numbers::<20>(x, 3).chunk_by(|a, b| a == b).map(<[u32]>::len)) }
    fn split(x) { all(numbers::<20>(x, 4).split(|&value| value == 0)) }
    fn unaligned_words(x) { bytes::<20>(x)[len(x, 12)..].first_chunk().map(|&word| u64::from_le_bytes(word)) }
    fn patterns(x) {
        match &numbers::<5>(x, 3)[..len(x, 5)] {
            [] => 0,
            [only] => 1 + only,
            [0, middle @ .., last] => 10 * middle.len() as u32 + last,
            [first, second, ..] => 100 + first * second,
        }
    }
    fn histogram(x) {
        let mut counts = [0u8; 16];
        bytes::<50>(x).iter().for_each(|byte| counts[usize::from(byte >> 4)] += 1);
        counts
    }
    fn matrix(x) {
        let matrix: [[u32; 5]; 3] = core::array::from_fn(|row| numbers(x + row as u32, 99));
        (matrix[len(x, 2)][len(x, 4)], matrix.as_flattened()[len(x, 14)])
    }
    fn large_array(x) {
        let mut values = black_box([x; 1500]);
        values[len(x, 1499)] = 7;
        black_box(values).iter().sum::<u32>()
    }
}
