//! What one warp's memory instruction costs a GPU, from the addresses of its lanes.

use super::Counts;
use crate::warp::{WARP_SIZE, lanes};

/// Global memory is fetched in aligned pieces of this size.
pub(super) const SECTOR_BYTES: usize = 32;

/// Shared memory has 32 banks, each of which gives one word at a time.
const BANKS: usize = 32;
const WORD_BYTES: usize = 4;

/// The most that a lane moves with one instruction.
const WIDEST: usize = 16;

/// What all the lanes of a request have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) is_shared: bool,
    pub(crate) is_update: bool,
    pub(crate) size: usize,
    pub(crate) align: usize,
}

/// One access of a line, by the lanes of a warp that make it together.
#[derive(Default)]
pub(super) struct Request {
    pub(super) mask: u32,
    pub(super) addresses: [usize; WARP_SIZE as usize],
}

impl Request {
    /// An element moves in pieces as wide as its alignment, each with an instruction of its own.
    pub(super) fn count(&self, shape: Shape, counts: &mut Counts) {
        let width = shape.align.min(WIDEST);
        let active = self.mask.count_ones() as usize;
        for offset in (0..shape.size).step_by(width) {
            let addresses = || lanes(self.mask).map(|lane| self.addresses[lane as usize] + offset);
            let places = distinct(addresses()).len();
            counts.requests += 1;
            counts.idle_lanes += (WARP_SIZE as usize - active) as u64;
            if shape.is_update {
                counts.atomic_collisions += (active - places) as u64;
            }
            if shape.is_shared {
                counts.bank_conflicts += self.bank_conflicts(offset, width);
            } else {
                let sectors = distinct(addresses().map(|address| address / SECTOR_BYTES)).len();
                counts.sectors += sectors as u64;
                counts.excess_sectors += (sectors - (places * width).div_ceil(SECTOR_BYTES)) as u64;
                counts.bytes_used += (places * width) as u64;
            }
        }
    }

    /// The banks serve 128 bytes at a time: a whole warp of words, or half or a quarter of one of wider
    /// pieces. Lanes that want the same word share it, and each other word of a bank takes a further turn.
    fn bank_conflicts(&self, offset: usize, width: usize) -> u64 {
        let group = (BANKS * WORD_BYTES / width.max(WORD_BYTES)) as u32;
        let further_turns = |first: u32| {
            let members = self.mask & u32::MAX >> (WARP_SIZE - group) << first;
            let words =
                lanes(members).map(|lane| (self.addresses[lane as usize] + offset) / WORD_BYTES);
            // A wide piece's other words collide just where its first does.
            let mut turns = [0u64; BANKS];
            distinct(words).into_iter().for_each(|word| turns[word % BANKS] += 1);
            turns.into_iter().max().unwrap_or(0).saturating_sub(1)
        };
        (0..WARP_SIZE).step_by(group as usize).map(further_turns).sum()
    }
}

fn distinct(values: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut distinct = Vec::with_capacity(WARP_SIZE as usize);
    distinct.extend(values);
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(is_shared: bool, size: usize, align: usize, address: fn(usize) -> usize) -> Counts {
        let request = Request { mask: u32::MAX, addresses: std::array::from_fn(address) };
        let mut counts = Counts::default();
        request.count(Shape { is_shared, is_update: false, size, align }, &mut counts);
        counts
    }

    #[test]
    fn global_memory_is_fetched_in_sectors() {
        let fetched = |size, align, address| {
            let counts = counts(false, size, align, address);
            (counts.requests, counts.sectors, counts.excess_sectors, counts.bytes_used)
        };
        assert_eq!(fetched(4, 4, |lane| 4 * lane), (1, 4, 0, 128));
        assert_eq!(fetched(4, 4, |lane| 4 * (31 - lane)), (1, 4, 0, 128));
        assert_eq!(fetched(4, 4, |lane| 4 + 4 * lane), (1, 5, 1, 128));
        assert_eq!(fetched(4, 4, |lane| 4096 * lane), (1, 32, 28, 128));
        assert_eq!(fetched(4, 4, |_| 64), (1, 1, 0, 4));
        assert_eq!(fetched(16, 16, |lane| 16 * lane), (1, 16, 0, 512));
        assert_eq!(fetched(16, 4, |lane| 16 * lane), (4, 64, 48, 512));
    }

    #[test]
    fn only_different_words_of_one_bank_conflict() {
        let conflicts = |size, address| counts(true, size, size, address).bank_conflicts;
        assert_eq!(conflicts(4, |lane| 4 * lane), 0);
        assert_eq!(conflicts(4, |lane| 8 * lane), 1);
        assert_eq!(conflicts(4, |lane| 4 * 32 * lane), 31);
        assert_eq!(conflicts(4, |lane| 4 * 33 * lane), 0);
        assert_eq!(conflicts(4, |_| 0), 0);
        assert_eq!(conflicts(1, |lane| lane), 0);
        assert_eq!(conflicts(8, |lane| 8 * lane), 0);
        assert_eq!(conflicts(16, |lane| 16 * lane), 0);
        assert_eq!(conflicts(16, |lane| 32 * lane), 4);
    }
}
