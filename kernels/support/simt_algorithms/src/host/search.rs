//! Looking up many keys in a sorted buffer.

use cust::stream::Stream;
use simt::{LaunchConfig, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope};

use super::checks::require_output;
use crate::Compare;
use crate::device::tile::THREADS;

type Kernel<'gpu, T> = Function<'gpu, (View<T>, View<T>, ViewMut<usize>, bool)>;

/// Finds where each of many elements would go in a sorted buffer. It needs no scratch memory.
///
/// An element occurs there as often as its upper bound is above its lower one.
pub struct BinarySearch<'gpu, C: Compare>(Kernel<'gpu, C::Item>);

impl<'gpu, C: Compare> BinarySearch<'gpu, C> {
    #[doc(hidden)]
    pub fn new(_: &Module, kernel: Kernel<'gpu, C::Item>) -> Result<Self> {
        Ok(Self(kernel))
    }

    /// Queues a search that gives each of `wanted` the number of sorted elements that go before it.
    pub fn lower_bounds<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        sorted: impl Arg<View<C::Item>> + 'scope,
        wanted: impl Arg<View<C::Item>> + 'scope,
        positions: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.search(scope, sorted, wanted, positions, false, stream)
    }

    /// The same, and the elements that are equal to it count too.
    pub fn upper_bounds<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        sorted: impl Arg<View<C::Item>> + 'scope,
        wanted: impl Arg<View<C::Item>> + 'scope,
        positions: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.search(scope, sorted, wanted, positions, true, stream)
    }

    fn search<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        sorted: impl Arg<View<C::Item>> + 'scope,
        wanted: impl Arg<View<C::Item>> + 'scope,
        positions: impl Arg<ViewMut<usize>> + 'scope,
        is_upper: bool,
        stream: &'scope Stream,
    ) -> Result<()> {
        let wanted = scope.lend_read_only(wanted);
        let positions = scope.lend(positions);
        require_output("positions", positions, wanted)?;
        let config = LaunchConfig::covering(wanted.len().max(1), THREADS);
        scope.launch(&self.0, config, stream, (sorted, wanted, positions, is_upper))
    }
}
