//! Declared as any user would declare them.
#![no_std]

use simt::Element;
use simt_algorithms::{ByValue, Compare, Predicate, Sum};

/// What the merge sort sorts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C, align(8))]
#[allow(missing_docs)]
pub struct Pair {
    pub key: u32,
    pub value: u32,
}

/// Orders pairs by their keys.
pub struct ByKey;

impl Compare for ByKey {
    type Item = Pair;

    fn less(a: Pair, b: Pair) -> bool {
        a.key < b.key
    }
}

/// Keeps the numbers below its own.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Below(pub u32);

impl Predicate for Below {
    type Item = u32;

    fn keeps(self, number: u32) -> bool {
        number < self.0
    }
}

simt_algorithms::declare! {
    pub scan: Scan<Sum<u32>>;
    pub histogram: Histogram<ByValue<u8>>;
    pub select: Select<Below>;
    pub reduce_by_key: ReduceByKey<u32, Sum<u32>>;
    pub sort_u32: RadixSort<u32>;
    pub sort_u64: RadixSort<u64>;
    pub sort_pairs: RadixSortPairs<u32, u32>;
    pub merge_sort: MergeSort<ByKey>;
}
