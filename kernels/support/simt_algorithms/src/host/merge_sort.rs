//! Sorting by a comparison.

use cust::stream::Stream;
use simt::{LaunchConfig, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope, Scratch};

use super::chained::block_per_tile;
use super::checks::require_len;
use super::ping_pong::PingPong;
use crate::Compare;
use crate::device::merge_sort::tile_len;
use crate::device::tile::THREADS;

/// About this many threads search for a pass's splits. More would finish in fewer steps, but load more.
const SEARCHERS: usize = 1 << 14;

type SortTiles<'gpu, T> = Function<'gpu, (View<T>, ViewMut<T>)>;
type Split<'gpu, T> = Function<'gpu, (View<T>, usize, u32, ViewMut<usize>)>;
type Merge<'gpu, T> = Function<'gpu, (View<T>, usize, View<usize>, ViewMut<T>)>;

/// A stable sort of elements of up to 128 bytes, in any order. For numbers, a
/// [`RadixSort`](crate::RadixSort) is faster. Its scratch memory is a second copy of the elements.
pub struct MergeSort<'gpu, C: Compare> {
    sort_tiles: SortTiles<'gpu, C::Item>,
    split: Split<'gpu, C::Item>,
    merge: Merge<'gpu, C::Item>,
    spare: Scratch<C::Item>,
    splits: Scratch<usize>,
}

impl<'gpu, C: Compare> MergeSort<'gpu, C> {
    #[doc(hidden)]
    pub fn new(
        _: &Module,
        sort_tiles: SortTiles<'gpu, C::Item>,
        split: Split<'gpu, C::Item>,
        merge: Merge<'gpu, C::Item>,
    ) -> Result<Self> {
        Ok(Self { sort_tiles, split, merge, spare: Scratch::default(), splits: Scratch::default() })
    }

    /// Queues a sort of `elements`.
    pub fn in_place<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        elements: impl Arg<ViewMut<C::Item>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let elements = scope.lend(elements);
        self.run(scope, elements, elements, stream)
    }

    /// Queues a sort of `input` into `sorted`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<C::Item>> + 'scope,
        sorted: impl Arg<ViewMut<C::Item>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let sorted = scope.lend(sorted);
        require_len("sorted", sorted.len(), input.len(), "one for each of the input")?;
        if input.is_empty() {
            return Ok(());
        }
        let tiles = input.len().div_ceil(tile_len::<C::Item>());
        let merges = tiles.next_power_of_two().ilog2() as usize;
        let splits = scope.scratch(&self.splits, tiles, stream)?;
        let mut buffers = PingPong::new(scope, input, sorted, &self.spare, 1 + merges, stream)?;
        scope.launch(&self.sort_tiles, block_per_tile(tiles), stream, buffers.next_pass(scope))?;

        let lanes = (SEARCHERS >> merges).clamp(2, 32);
        let searchers = LaunchConfig::covering(tiles * lanes, THREADS);
        for pass in 0..merges {
            let run_tiles = 1usize << pass;
            let (from, to) = buffers.next_pass(scope);
            scope.launch(
                &self.split,
                searchers,
                stream,
                (from, run_tiles, lanes as u32, splits),
            )?;
            scope.launch(
                &self.merge,
                block_per_tile(tiles),
                stream,
                (from, run_tiles, splits, to),
            )?;
        }
        Ok(())
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.spare.bytes() + self.splits.bytes()
    }
}
