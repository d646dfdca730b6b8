//! Every algorithm, on elements from one byte to sixteen and with operators that do not commute.
#![no_std]

use simt::Element;
use simt_algorithms::{
    ArgMax, ArgMin, Ascending, ByValue, Compare, EvenBins, Mapped, Max, Min, Operator, Predicate,
    Sum,
};

/// The function `x * scale + shift`, which has passed through `steps` others. It has twelve bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Line {
    pub scale: u32,
    pub shift: u32,
    pub steps: u32,
}

/// One [`Line`] after another. Any two that change places change the result.
pub struct Compose;

impl Operator for Compose {
    type Value = Line;
    const IDENTITY: Line = Line { scale: 1, shift: 0, steps: 0 };

    #[inline]
    fn combine(first: Line, then: Line) -> Line {
        Line {
            scale: first.scale.wrapping_mul(then.scale),
            shift: first.shift.wrapping_mul(then.scale).wrapping_add(then.shift),
            steps: first.steps.wrapping_add(then.steps),
        }
    }
}

/// Adds up bytes without overflow.
pub struct WideSum;

impl Mapped for WideSum {
    type Input = u8;
    type Operator = Sum<u64>;

    #[inline]
    fn map(byte: u8, _: usize) -> u64 {
        byte.into()
    }
}

/// Orders lines by their scale alone, so that an unstable sort shows.
pub struct ByScale;

impl Compare for ByScale {
    type Item = Line;

    #[inline]
    fn less(a: Line, b: Line) -> bool {
        a.scale < b.scale
    }
}

/// The comparison that a user writes first, which is no order if there are NaNs.
pub struct PlainLess;

impl Compare for PlainLess {
    type Item = f32;

    #[inline]
    fn less(a: f32, b: f32) -> bool {
        a < b
    }
}

/// Keeps the bytes below its own.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Below(pub u8);

impl Predicate for Below {
    type Item = u8;

    #[inline]
    fn keeps(self, byte: u8) -> bool {
        byte < self.0
    }
}

/// Keeps the lines whose scale divides their shift. It would panic on the zeros that pad a tile.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Divisible;

impl Predicate for Divisible {
    type Item = Line;

    #[inline]
    fn keeps(self, line: Line) -> bool {
        line.shift / line.scale * line.scale == line.shift
    }
}

simt_algorithms::declare! {
    pub sum_floats: Reduce<Sum<f32>>;
    pub sum_bytes: Reduce<WideSum>;
    pub compose: Reduce<Compose>;
    pub lowest: Reduce<Min<i16>>;
    pub find_lowest: Reduce<ArgMin<f32>>;
    pub find_highest: Reduce<ArgMax<u8>>;

    pub scan_bytes: Scan<Sum<u8>>;
    pub running_maximum: Scan<Max<f64>>;
    pub scan_lines: Scan<Compose>;

    pub scan_by_key: ScanByKey<u16, Compose>;
    pub reduce_by_key: ReduceByKey<u16, Compose>;
    pub scan_by_segment: ScanBySegment<u32, Compose>;
    pub reduce_by_segment: ReduceBySegment<u32, Compose>;
    pub sum_segments: ReduceBySegment<u64, WideSum>;

    pub sort_bytes: RadixSort<u8>;
    pub sort_doubles: RadixSort<f64>;
    pub sort_with_lines: RadixSortPairs<i16, Line>;
    pub sort_with_positions: RadixSortPairs<f32, u32>;
    pub merge_lines: MergeSort<ByScale>;
    pub merge_bytes: MergeSort<Ascending<u8>>;
    pub merge_floats: MergeSort<PlainLess>;

    pub select: Select<Below>;
    pub partition: Partition<Divisible>;
    pub unique: Unique<f32>;
    pub encode: RunLengthEncode<u8>;
    pub count_bytes: Histogram<ByValue<u8>>;
    pub count_floats: Histogram<EvenBins<f32>>;
    pub search: BinarySearch<Ascending<u8>>;
}
