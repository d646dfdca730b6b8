//! The macro that compiles an algorithm for a user's types.

/// Compiles algorithms for the given types. It stands at module level in a kernel crate.
///
/// Each line `pub name: Algorithm<Types>;` gives the host a function `name(&module)`, which loads that
/// algorithm. The algorithm's own name needs no import. A name is used once in a crate.
///
/// | algorithm | its types |
/// |---|---|
/// | [`Reduce<M>`](crate::Reduce), [`Scan<M>`](crate::Scan) | an [`Operator`](crate::Operator), or a [`Mapped`](crate::Mapped) |
/// | [`ReduceByKey<K, M>`](crate::ReduceByKey), [`ScanByKey<K, M>`](crate::ScanByKey) | a key that has `==`, and the same |
/// | [`ReduceBySegment<I, M>`](crate::ReduceBySegment), [`ScanBySegment<I, M>`](crate::ScanBySegment) | `u32` or `u64` for the offsets, and the same |
/// | [`RadixSort<K>`](crate::RadixSort), [`RadixSortPairs<K, V>`](crate::RadixSortPairs) | a [`Key`](crate::Key), and any element |
/// | [`MergeSort<C>`](crate::MergeSort), [`BinarySearch<C>`](crate::BinarySearch) | a [`Compare`](crate::Compare) |
/// | [`Select<P>`](crate::Select), [`Partition<P>`](crate::Partition) | a [`Predicate`](crate::Predicate) |
/// | [`Unique<T>`](crate::Unique), [`RunLengthEncode<T>`](crate::RunLengthEncode) | an element that has `==` |
/// | [`Histogram<B>`](crate::Histogram) | [`Bins`](crate::Bins) |
#[macro_export]
macro_rules! declare {
    ($($(#[$doc:meta])* $visibility:vis $name:ident: $algorithm:ident<$first:ty $(, $second:ty)?>;)*) => {$(
        #[doc(hidden)]
        #[allow(unreachable_pub)]
        mod $name {
            #[allow(unused_imports)]
            use super::*;
            pub(super) type FirstType = $first;
            $(pub(super) type SecondType = $second;)?

            /// A module of its own, so that its imports cannot hide the user's names.
            pub(super) mod kernels {
                $crate::__kernels!($algorithm $name);
            }
        }

        $(#[$doc])*
        #[doc = concat!("\n\nLoads `", stringify!($algorithm<$first $(, $second)?>), "` from this crate's module.")]
        #[cfg(not(target_os = "cuda"))]
        $visibility fn $name(
            module: &$crate::__private::Module,
        ) -> $crate::__private::Result<$crate::$algorithm<'_, $first $(, $second)?>> {
            $name::kernels::load(module)
        }
    )*};
}

/// The kernels of one algorithm, for the types in the module around it.
///
/// Each only declares its shared memory, and gives the sizes that follow from the types to its body.
#[doc(hidden)]
#[macro_export]
macro_rules! __kernels {
    (Reduce $name:ident) => {
        use {super::FirstType as M, $crate::__private::*, ::simt::prelude::*};
        type Input = <M as $crate::Mapped>::Input;
        type Operator = <M as $crate::Mapped>::Operator;
        type Value = $crate::ValueOf<M>;

        #[kernel(prefix = $name, max_threads = THREADS)]
        pub fn blocks(input: View<Input>, totals: ViewMut<Value>) {
            let of_warps = shared_array![Value; WARPS];
            reduce::reduce::<M, { reduce::rows::<M>() }>(input, totals, of_warps);
        }

        #[kernel(prefix = $name, max_threads = THREADS)]
        pub fn total(input: View<Value>, total: ViewMut<Value>) {
            reduce::reduce::<Operator, 1>(input, total, shared_array![Value; WARPS]);
        }

        $crate::__load!(Reduce<M>: blocks, total);
    };
    (Scan $name:ident) => {
        use {super::FirstType as M, $crate::__private::*, ::simt::prelude::*};
        type Input = <M as $crate::Mapped>::Input;
        type Value = $crate::ValueOf<M>;
        const BYTES: usize = scan::bytes::<M>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(input: View<Input>, output: ViewMut<Value>, is_inclusive: bool, links: Links) {
            let chain = Chain::new(links, shared_array![u64; exchange_len(size_of::<Value>())]);
            scan::scan::<M, { rows(BYTES) }>(input, output, is_inclusive, chain);
        }

        $crate::__load!(Scan<M>: tiles);
    };
    (ScanByKey $name:ident) => {
        use {super::{FirstType as K, SecondType as M}, $crate::__private::*, ::simt::prelude::*};
        type Input = <M as $crate::Mapped>::Input;
        type Value = $crate::ValueOf<M>;
        const BYTES: usize = by_key::bytes::<K, M>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(keys: View<K>, input: View<Input>, output: ViewMut<Value>, is_inclusive: bool, links: Links) {
            let chain = Chain::new(links, shared_array![u64; exchange_len(size_of::<Value>())]);
            by_key::scan::<K, M, { rows(BYTES) }>(keys, input, output, is_inclusive, chain);
        }

        $crate::__load!(ScanByKey<K, M>: tiles);
    };
    (ReduceByKey $name:ident) => {
        use {super::{FirstType as K, SecondType as M}, $crate::__private::*, ::simt::prelude::*};
        type Input = <M as $crate::Mapped>::Input;
        type Value = $crate::ValueOf<M>;
        const BYTES: usize = by_key::bytes::<K, M>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(
            input_keys: View<K>,
            input: View<Input>,
            keys: ViewMut<K>,
            totals: ViewMut<Value>,
            count: ViewMut<usize>,
            links: Links,
        ) {
            let key_stage = shared_array![K; stage_len(BYTES, rows(BYTES))];
            let total_stage = shared_array![Value; stage_len(BYTES, rows(BYTES))];
            let runs = by_key::Runs { keys, totals, count, key_stage, total_stage };
            let chain = Chain::new(links, shared_array![u64; exchange_len(size_of::<Value>())]);
            by_key::reduce::<K, M, { rows(BYTES) }>(input_keys, input, runs, chain);
        }

        $crate::__load!(ReduceByKey<K, M>: tiles);
    };
    (RunLengthEncode $name:ident) => {
        use {super::FirstType as T, $crate::__private::*, ::simt::prelude::*};
        const BYTES: usize = size_of::<T>() + size_of::<usize>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(input: View<T>, keys: ViewMut<T>, totals: ViewMut<usize>, count: ViewMut<usize>, links: Links) {
            let key_stage = shared_array![T; stage_len(BYTES, rows(BYTES))];
            let total_stage = shared_array![usize; stage_len(BYTES, rows(BYTES))];
            let runs = by_key::Runs { keys, totals, count, key_stage, total_stage };
            let chain = Chain::new(links, shared_array![u64; exchange_len(size_of::<usize>())]);
            by_key::encode::<T, { rows(BYTES) }>(input, runs, chain);
        }

        $crate::__load!(RunLengthEncode<T>: tiles);
    };
    (ScanBySegment $name:ident) => {
        use {super::{FirstType as I, SecondType as M}, $crate::__private::*, ::simt::prelude::*};
        type Input = <M as $crate::Mapped>::Input;
        type Value = $crate::ValueOf<M>;
        const BYTES: usize = by_segment::bytes::<M>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = by_segment::resident(BYTES))]
        pub fn tiles(offsets: View<I>, input: View<Input>, output: ViewMut<Value>, is_inclusive: bool, links: Links) {
            let marks = shared_array![u32; by_segment::MARKS];
            let chain = Chain::new(links, shared_array![u64; exchange_len(size_of::<Value>())]);
            by_segment::scan::<I, M, { rows(BYTES) }>(offsets, input, output, is_inclusive, marks, chain);
        }

        $crate::__load!(ScanBySegment<I, M>: tiles);
    };
    (ReduceBySegment $name:ident) => {
        use {super::{FirstType as I, SecondType as M}, $crate::__private::*, ::simt::prelude::*};
        type Input = <M as $crate::Mapped>::Input;
        type Value = $crate::ValueOf<M>;
        const BYTES: usize = by_segment::bytes::<M>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = by_segment::resident(BYTES))]
        pub fn tiles(offsets: View<I>, input: View<Input>, totals: ViewMut<Value>, links: Links) {
            let stage = shared_array![Value; stage_len(size_of::<Value>(), rows(BYTES))];
            let marks = shared_array![u32; by_segment::MARKS];
            let chain = Chain::new(links, shared_array![u64; exchange_len(size_of::<Value>())]);
            by_segment::reduce::<I, M, { rows(BYTES) }>(offsets, input, totals, stage, marks, chain);
        }

        $crate::__load!(ReduceBySegment<I, M>: tiles);
    };
    (Select $name:ident) => {
        use {super::FirstType as P, $crate::__private::*, ::simt::prelude::*};
        type T = <P as $crate::Predicate>::Item;
        const BYTES: usize = size_of::<T>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(input: View<T>, predicate: P, selected: ViewMut<T>, count: ViewMut<usize>, links: Links) {
            let outputs = select::Outputs { selected, rejected: None, count };
            let stage = shared_array![T; stage_len(BYTES, rows(BYTES))];
            let chain = Chain::new(links, shared_array![u64; exchange_len(0)]);
            select::select::<P, { rows(BYTES) }>(input, predicate, outputs, stage, chain);
        }

        $crate::__load!(Select<P>: tiles);
    };
    (Partition $name:ident) => {
        use {super::FirstType as P, $crate::__private::*, ::simt::prelude::*};
        type T = <P as $crate::Predicate>::Item;
        const BYTES: usize = size_of::<T>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(
            input: View<T>,
            predicate: P,
            selected: ViewMut<T>,
            rejected: ViewMut<T>,
            count: ViewMut<usize>,
            links: Links,
        ) {
            let outputs = select::Outputs { selected, rejected: Some(rejected), count };
            let stage = shared_array![T; stage_len(BYTES, rows(BYTES))];
            let chain = Chain::new(links, shared_array![u64; exchange_len(0)]);
            select::select::<P, { rows(BYTES) }>(input, predicate, outputs, stage, chain);
        }

        $crate::__load!(Partition<P>: tiles);
    };
    (Unique $name:ident) => {
        use {super::FirstType as T, $crate::__private::*, ::simt::prelude::*};
        const BYTES: usize = size_of::<T>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(BYTES))]
        pub fn tiles(input: View<T>, selected: ViewMut<T>, count: ViewMut<usize>, links: Links) {
            let outputs = select::Outputs { selected, rejected: None, count };
            let stage = shared_array![T; stage_len(BYTES, rows(BYTES))];
            let chain = Chain::new(links, shared_array![u64; exchange_len(0)]);
            select::unique::<T, { rows(BYTES) }>(input, outputs, stage, chain);
        }

        $crate::__load!(Unique<T>: tiles);
    };
    (Histogram $name:ident) => {
        use {super::FirstType as B, $crate::__private::*, ::simt::prelude::*};
        type T = <B as $crate::Bins>::Item;

        #[kernel(prefix = $name, max_threads = histogram::THREADS)]
        pub fn count(input: View<T>, rule: B, counts: ViewMut<u64>) {
            histogram::count(input, rule, counts, shared_array![u32; histogram::COUNTERS]);
        }

        $crate::__load!(Histogram<B>: count);
    };
    (BinarySearch $name:ident) => {
        use {super::FirstType as C, $crate::__private::*, ::simt::prelude::*};
        type T = <C as $crate::Compare>::Item;

        #[kernel(prefix = $name, max_threads = THREADS)]
        pub fn bounds(sorted: View<T>, wanted: View<T>, positions: ViewMut<usize>, is_upper: bool) {
            search::bounds::<C>(sorted, wanted, positions, is_upper);
        }

        $crate::__load!(BinarySearch<C>: bounds);
    };
    (MergeSort $name:ident) => {
        use {super::FirstType as C, $crate::__private::*, ::simt::prelude::*};
        type T = <C as $crate::Compare>::Item;
        const PER_THREAD: usize = merge_sort::per_thread::<T>();

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(size_of::<T>()))]
        pub fn tiles(input: View<T>, output: ViewMut<T>) {
            let tile = shared_array![T; merge_sort::tile_len::<T>()];
            merge_sort::sort_tiles::<C, PER_THREAD>(input, output, tile);
        }

        #[kernel(prefix = $name, max_threads = THREADS)]
        pub fn split(input: View<T>, run_tiles: usize, lanes: u32, splits: ViewMut<usize>) {
            merge_sort::split::<C>(input, run_tiles, lanes, splits);
        }

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = resident(size_of::<T>()))]
        pub fn merge(input: View<T>, run_tiles: usize, splits: View<usize>, output: ViewMut<T>) {
            let tile = shared_array![T; merge_sort::tile_len::<T>()];
            merge_sort::merge::<C, PER_THREAD>(input, run_tiles, splits, output, tile);
        }

        $crate::__load!(MergeSort<C>: tiles, split, merge);
    };
    (RadixSort $name:ident) => {
        use {super::FirstType as K, $crate::__private::*, ::simt::prelude::*};
        $crate::__kernels!(@digits $name);

        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = 4)]
        pub fn pass(keys: View<K>, sorted: ViewMut<K>, pass: radix_sort::Pass) {
            let tile = shared_array![K; radix_sort::tile_len::<K, ()>()];
            let workspace = radix_sort::Workspace {
                counters: shared_array![[u32; radix_sort::DIGITS]; WARPS],
                offsets: shared_array![u64; radix_sort::DIGITS],
                sums: shared_array![u32; WARPS],
            };
            radix_sort::sort_keys::<K, { radix_sort::per_thread::<K, ()>() }>(keys, sorted, pass, tile, workspace);
        }

        $crate::__load!(RadixSort<K>: digits, pass);
    };
    (RadixSortPairs $name:ident) => {
        use {super::{FirstType as K, SecondType as V}, $crate::__private::*, ::simt::prelude::*};
        $crate::__kernels!(@digits $name);

        // With more blocks at once, their scattered stores outgrow the L2 cache.
        #[kernel(prefix = $name, max_threads = THREADS, min_blocks = 2)]
        pub fn pass(
            keys: View<K>,
            values: View<V>,
            sorted_keys: ViewMut<K>,
            sorted_values: ViewMut<V>,
            pass: radix_sort::Pass,
        ) {
            let tile = shared_array![Vec4<u32>; radix_sort::tile_words::<K, V>()];
            let workspace = radix_sort::Workspace {
                counters: shared_array![[u32; radix_sort::DIGITS]; WARPS],
                offsets: shared_array![u64; radix_sort::DIGITS],
                sums: shared_array![u32; WARPS],
            };
            radix_sort::sort_pairs::<K, V, { radix_sort::per_thread::<K, V>() }>(
                (keys, values),
                (sorted_keys, sorted_values),
                pass,
                tile,
                workspace,
            );
        }

        $crate::__load!(RadixSortPairs<K, V>: digits, pass);
    };
    (@digits $name:ident) => {
        #[kernel(prefix = $name, max_threads = THREADS)]
        pub fn digits(keys: View<K>, is_descending: bool, starts: ViewMut<u64>, finished: ViewMut<u64>) {
            let own = shared_array![u32; radix_sort::COUNTERS];
            let slot = shared_array![u64; 1];
            radix_sort::count_digits::<K, { size_of::<K>() }>(keys, is_descending, starts, finished, own, slot);
        }
    };
    ($unknown:ident $name:ident) => {
        compile_error!(concat!("`", stringify!($unknown), "` is no algorithm: `simt_algorithms::declare!` lists them"));
    };
}

/// The host's function that finds an algorithm's kernels in a module.
#[doc(hidden)]
#[macro_export]
macro_rules! __load {
    ($algorithm:ident<$($type:ty),*>: $($kernel:ident),*) => {
        #[cfg(not(target_os = "cuda"))]
        pub fn load(module: &Module) -> Result<$crate::$algorithm<'_, $($type),*>> {
            $crate::$algorithm::new(module, $(module.kernel($kernel)?),*)
        }
    };
}
