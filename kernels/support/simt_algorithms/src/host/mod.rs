//! The calls that queue the kernels.

mod by_key;
mod by_segment;
mod chained;
mod checks;
mod histogram;
mod merge_sort;
mod ping_pong;
mod radix_sort;
mod reduce;
mod scan;
mod search;
mod select;

pub use by_key::{ReduceByKey, RunLengthEncode, ScanByKey};
pub use by_segment::{ReduceBySegment, ScanBySegment};
pub use histogram::Histogram;
pub use merge_sort::MergeSort;
pub use radix_sort::{Order, RadixSort, RadixSortPairs};
pub use reduce::Reduce;
pub use scan::Scan;
pub use search::BinarySearch;
pub use select::{Partition, Select, Unique};
