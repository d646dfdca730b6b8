//! Sorting numbers without comparing them.

mod passes;

use cust::stream::Stream;
use passes::{CountDigits, Passes};
use simt::{Element, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope, Scratch};

use super::checks::require_len;
use super::ping_pong::PingPong;
use crate::Key;
use crate::device::radix_sort::Pass;

type SortKeys<'gpu, K> = Function<'gpu, (View<K>, ViewMut<K>, Pass)>;
type SortPairs<'gpu, K, V> = Function<'gpu, (View<K>, View<V>, ViewMut<K>, ViewMut<V>, Pass)>;

/// Which way a radix sort goes. Either way, equal keys keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The lowest key first.
    Ascending,
    /// The highest key first.
    Descending,
}

/// Sorts numbers, with one pass for each of their bytes. Its scratch memory is a second copy of the
/// keys, and a few percent more.
pub struct RadixSort<'gpu, K: Key> {
    passes: Passes<'gpu, K>,
    kernel: SortKeys<'gpu, K>,
    spare: Scratch<K>,
}

impl<'gpu, K: Key> RadixSort<'gpu, K> {
    #[doc(hidden)]
    pub fn new(
        module: &Module,
        digits: CountDigits<'gpu, K>,
        kernel: SortKeys<'gpu, K>,
    ) -> Result<Self> {
        let passes = Passes::new::<()>(module, digits)?;
        Ok(Self { passes, kernel, spare: Scratch::default() })
    }

    /// From now on sorts by the keys' lowest `bytes` only, which saves a pass for each other one.
    ///
    /// That gives the same order if the other bytes are alike in all keys, as in small unsigned numbers.
    pub fn by_low_bytes(mut self, bytes: usize) -> Result<Self> {
        self.passes.set_places(bytes).map(|()| self)
    }

    /// Makes a launch take fewer tiles, so that a short input shows what a very long one does.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tiles_per_portion(mut self, tiles: std::num::NonZeroU8) -> Self {
        self.passes.tiles_per_portion = tiles.get().into();
        self
    }

    /// Queues a sort of `keys`.
    pub fn in_place<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        keys: impl Arg<ViewMut<K>> + 'scope,
        order: Order,
        stream: &'scope Stream,
    ) -> Result<()> {
        let keys = scope.lend(keys);
        self.run(scope, keys, keys, order, stream)
    }

    /// Queues a sort of `keys` into `sorted`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        keys: impl Arg<View<K>> + 'scope,
        sorted: impl Arg<ViewMut<K>> + 'scope,
        order: Order,
        stream: &'scope Stream,
    ) -> Result<()> {
        let keys = scope.lend_read_only(keys);
        let sorted = scope.lend(sorted);
        require_len("sorted", sorted.len(), keys.len(), "one for each key")?;
        if keys.is_empty() {
            return Ok(());
        }
        let places = self.passes.places;
        let mut buffers = PingPong::new(scope, keys, sorted, &self.spare, places, stream)?;
        let plan = self.passes.count(scope, keys, order, stream)?;
        for place in 0..places {
            let (from, to) = buffers.next_pass(scope);
            for (portion, config, pass) in plan.portions(place) {
                scope.launch(&self.kernel, config, stream, (from.slice(portion), to, pass))?;
            }
        }
        Ok(())
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.passes.scratch_bytes() + self.spare.bytes()
    }
}

/// A stable [`RadixSort`] in which a value, of up to 128 bytes, moves with each key.
pub struct RadixSortPairs<'gpu, K: Key, V: Element> {
    passes: Passes<'gpu, K>,
    kernel: SortPairs<'gpu, K, V>,
    spare_keys: Scratch<K>,
    spare_values: Scratch<V>,
}

impl<'gpu, K: Key, V: Element> RadixSortPairs<'gpu, K, V> {
    #[doc(hidden)]
    pub fn new(
        module: &Module,
        digits: CountDigits<'gpu, K>,
        kernel: SortPairs<'gpu, K, V>,
    ) -> Result<Self> {
        let passes = Passes::new::<V>(module, digits)?;
        Ok(Self {
            passes,
            kernel,
            spare_keys: Scratch::default(),
            spare_values: Scratch::default(),
        })
    }

    /// From now on sorts by the keys' lowest `bytes` only, which saves a pass for each other one.
    ///
    /// That gives the same order if the other bytes are alike in all keys, as in small unsigned numbers.
    pub fn by_low_bytes(mut self, bytes: usize) -> Result<Self> {
        self.passes.set_places(bytes).map(|()| self)
    }

    /// Makes a launch take fewer tiles, so that a short input shows what a very long one does.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tiles_per_portion(mut self, tiles: std::num::NonZeroU8) -> Self {
        self.passes.tiles_per_portion = tiles.get().into();
        self
    }

    /// Queues a sort of `keys` and `values`.
    pub fn in_place<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        (keys, values): (impl Arg<ViewMut<K>> + 'scope, impl Arg<ViewMut<V>> + 'scope),
        order: Order,
        stream: &'scope Stream,
    ) -> Result<()> {
        let pairs = (scope.lend(keys), scope.lend(values));
        self.run(scope, pairs, pairs, order, stream)
    }

    /// Queues a sort of `keys` and `values` into `sorted_keys` and `sorted_values`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        (keys, values): (impl Arg<View<K>> + 'scope, impl Arg<View<V>> + 'scope),
        (sorted_keys, sorted_values): (
            impl Arg<ViewMut<K>> + 'scope,
            impl Arg<ViewMut<V>> + 'scope,
        ),
        order: Order,
        stream: &'scope Stream,
    ) -> Result<()> {
        let keys = scope.lend_read_only(keys);
        let values = scope.lend_read_only(values);
        let sorted_keys = scope.lend(sorted_keys);
        let sorted_values = scope.lend(sorted_values);
        require_len("values", values.len(), keys.len(), "one for each key")?;
        require_len("sorted_keys", sorted_keys.len(), keys.len(), "one for each key")?;
        require_len("sorted_values", sorted_values.len(), keys.len(), "one for each key")?;
        if keys.is_empty() {
            return Ok(());
        }
        let places = self.passes.places;
        let mut key_buffers =
            PingPong::new(scope, keys, sorted_keys, &self.spare_keys, places, stream)?;
        let mut value_buffers =
            PingPong::new(scope, values, sorted_values, &self.spare_values, places, stream)?;
        let plan = self.passes.count(scope, keys, order, stream)?;
        for place in 0..places {
            let (keys, to_keys) = key_buffers.next_pass(scope);
            let (values, to_values) = value_buffers.next_pass(scope);
            for (portion, config, pass) in plan.portions(place) {
                let keys = keys.slice(portion.clone());
                let values = values.slice(portion);
                scope.launch(
                    &self.kernel,
                    config,
                    stream,
                    (keys, values, to_keys, to_values, pass),
                )?;
            }
        }
        Ok(())
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.passes.scratch_bytes() + self.spare_keys.bytes() + self.spare_values.bytes()
    }
}
