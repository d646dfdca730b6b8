//! Device-wide algorithms for any element type: what CUB and Thrust are to CUDA C++.
//!
//! A kernel crate [declares](declare!) the ones that it wants, with their types, and only those are
//! compiled. The host loads each by the name that it was given, and queues it in a scope.
//!
//! ```
//! // In the kernel crate:
//! mod kernels {
//!     use simt_algorithms::Sum;
//!
//!     simt_algorithms::declare! {
//!         pub sort: RadixSort<u32>;
//!         pub running_total: Scan<Sum<u32>>;
//!     }
//! }
//!
//! // In the program:
//! use cust::prelude::*;
//! use simt_algorithms::Order;
//! use simt_host::{Gpu, GpuCode, Target};
//!
//! fn main() -> simt_host::Result<()> {
//!     let gpu = Gpu::open(Target::cpu())?;
//!     let module = gpu.module(GpuCode::CPU_ONLY)?;
//!     let sort = kernels::sort(module)?;
//!     let running_total = kernels::running_total(module)?;
//!
//!     let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//!     let mut values = DeviceBuffer::from_slice(&[30u32, 10, 20])?;
//!     let mut totals = DeviceBuffer::<u32>::zeroed(3)?;
//!     simt_host::scope(|scope| {
//!         let values = scope.lend(&mut values);
//!         sort.in_place(scope, values, Order::Ascending, &stream)?;
//!         running_total.inclusive(scope, values, &mut totals, &stream)
//!     })?;
//!     assert_eq!(totals.as_host_vec()?, [10, 30, 60]);
//!     Ok(())
//! }
//! ```
//!
//! Every call returns once its work is queued. It takes `&buffer` to read, `&mut buffer` to write, or a
//! buffer that is lent to the scope. A loaded algorithm keeps its scratch memory for its next call.
//! Any length will do, 0 and more than 2^32 included.
#![cfg_attr(target_os = "cuda", no_std)]

mod declare;
mod device;
#[cfg(not(target_os = "cuda"))]
mod host;
mod key;
mod operator;
mod rules;

#[cfg(not(target_os = "cuda"))]
pub use host::{
    BinarySearch, Histogram, MergeSort, Order, Partition, RadixSort, RadixSortPairs, Reduce,
    ReduceByKey, ReduceBySegment, RunLengthEncode, Scan, ScanByKey, ScanBySegment, Select, Unique,
};
pub use key::Key;
pub use operator::{ArgMax, ArgMin, Located, Mapped, Max, Min, Number, Operator, Sum, ValueOf};
pub use rules::{Ascending, Bins, ByValue, Compare, Descending, EvenBins, Predicate};

/// What [`declare!`] expands to. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    #[cfg(not(target_os = "cuda"))]
    pub use simt_host::{Module, Result};

    pub use crate::device::look_back::{Chain, Links, exchange_len};
    pub use crate::device::tile::{THREADS, WARPS, resident, rows, stage_len};
    pub use crate::device::{
        by_key, by_segment, histogram, merge_sort, radix_sort, reduce, scan, search, select,
    };
}
