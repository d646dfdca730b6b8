//! The algorithms that keep some of the elements, in their order.

use cust::stream::Stream;
use simt::{Element, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope};

use super::chained::Chained;
use super::checks::{require_count, require_output};
use crate::Predicate;
use crate::device::look_back::Links;

type Selecting<P, T = <P as Predicate>::Item> = (View<T>, P, ViewMut<T>, ViewMut<usize>, Links);
type Partitioning<P, T = <P as Predicate>::Item> =
    (View<T>, P, ViewMut<T>, ViewMut<T>, ViewMut<usize>, Links);
type Thinning<T> = (View<T>, ViewMut<T>, ViewMut<usize>, Links);

/// Keeps the elements, of at most 32 bytes, that a predicate accepts: stream compaction.
pub struct Select<'gpu, P: Predicate>(Chained<'gpu, Selecting<P>>);

impl<'gpu, P: Predicate> Select<'gpu, P> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Selecting<P>>) -> Result<Self> {
        Chained::new(module, kernel, size_of::<P::Item>(), 0).map(Self)
    }

    /// Queues it. They go to the front of `selected`, which is as long as the input, and their number to
    /// the one element of `count`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<P::Item>> + 'scope,
        predicate: P,
        selected: impl Arg<ViewMut<P::Item>> + 'scope,
        count: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let selected = scope.lend(selected);
        let count = scope.lend(count);
        require_output("selected", selected, input)?;
        require_count(count)?;
        self.0
            .launch(scope, input.len(), stream, |links| (input, predicate, selected, count, links))
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }
}

/// A [`Select`] that keeps the other elements too, apart and in their order.
pub struct Partition<'gpu, P: Predicate>(Chained<'gpu, Partitioning<P>>);

impl<'gpu, P: Predicate> Partition<'gpu, P> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Partitioning<P>>) -> Result<Self> {
        Chained::new(module, kernel, size_of::<P::Item>(), 0).map(Self)
    }

    /// Queues it. Both outputs are as long as the input, and fill from the front. The one element of
    /// `count` gets the number of the selected.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<P::Item>> + 'scope,
        predicate: P,
        (selected, rejected): (
            impl Arg<ViewMut<P::Item>> + 'scope,
            impl Arg<ViewMut<P::Item>> + 'scope,
        ),
        count: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let selected = scope.lend(selected);
        let rejected = scope.lend(rejected);
        let count = scope.lend(count);
        require_output("selected", selected, input)?;
        require_output("rejected", rejected, input)?;
        require_count(count)?;
        self.0.launch(scope, input.len(), stream, |links| {
            (input, predicate, selected, rejected, count, links)
        })
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }
}

/// Keeps the first of each run of equal elements, of at most 32 bytes, as `Vec::dedup` does.
pub struct Unique<'gpu, T: Element>(Chained<'gpu, Thinning<T>>);

impl<'gpu, T: Element> Unique<'gpu, T> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Thinning<T>>) -> Result<Self> {
        Chained::new(module, kernel, size_of::<T>(), 0).map(Self)
    }

    /// Queues it. They go to the front of `output`, which is as long as the input, and their number to
    /// the one element of `count`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<T>> + 'scope,
        output: impl Arg<ViewMut<T>> + 'scope,
        count: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let output = scope.lend(output);
        let count = scope.lend(count);
        require_output("output", output, input)?;
        require_count(count)?;
        self.0.launch(scope, input.len(), stream, |links| (input, output, count, links))
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }
}
