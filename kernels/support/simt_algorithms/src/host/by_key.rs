//! Reductions and scans over runs of equal keys.

use cust::stream::Stream;
use simt::{Element, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope};

use super::chained::Chained;
use super::checks::{require_count, require_len, require_output};
use crate::device::by_key;
use crate::device::look_back::Links;
use crate::{Mapped, ValueOf};

type Input<M> = View<<M as Mapped>::Input>;
type Scanning<K, M> = (View<K>, Input<M>, ViewMut<ValueOf<M>>, bool, Links);
type Reducing<K, M> = (View<K>, Input<M>, ViewMut<K>, ViewMut<ValueOf<M>>, ViewMut<usize>, Links);
type Encoding<T> = (View<T>, ViewMut<T>, ViewMut<usize>, ViewMut<usize>, Links);

/// A [`Scan`](crate::Scan) that starts anew wherever a key differs from the one before it.
pub struct ScanByKey<'gpu, K: Element, M: Mapped>(Chained<'gpu, Scanning<K, M>>);

impl<'gpu, K: Element, M: Mapped> ScanByKey<'gpu, K, M> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Scanning<K, M>>) -> Result<Self> {
        Chained::new(module, kernel, by_key::bytes::<K, M>(), size_of::<ValueOf<M>>()).map(Self)
    }

    /// Queues a scan in which `output[i]` includes `input[i]`.
    pub fn inclusive<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        keys: impl Arg<View<K>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.scan(scope, keys, input, output, true, stream)
    }

    /// Queues a scan in which `output[i]` stops before `input[i]`. A run's first is the identity.
    pub fn exclusive<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        keys: impl Arg<View<K>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.scan(scope, keys, input, output, false, stream)
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }

    fn scan<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        keys: impl Arg<View<K>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        is_inclusive: bool,
        stream: &'scope Stream,
    ) -> Result<()> {
        let keys = scope.lend_read_only(keys);
        let input = scope.lend_read_only(input);
        let output = scope.lend(output);
        require_output("output", output, input)?;
        require_output("output", output, keys)?;
        self.0.launch(scope, keys.len(), stream, |links| (keys, input, output, is_inclusive, links))
    }
}

/// Reduces each run of equal keys to one key and one total. To gather all equal keys, sort first.
///
/// A key and its value have at most 32 bytes together. As in a [`Scan`](crate::Scan), sums of floats
/// can differ in their last bits from one run to the next.
pub struct ReduceByKey<'gpu, K: Element, M: Mapped>(Chained<'gpu, Reducing<K, M>>);

impl<'gpu, K: Element, M: Mapped> ReduceByKey<'gpu, K, M> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Reducing<K, M>>) -> Result<Self> {
        Chained::new(module, kernel, by_key::bytes::<K, M>(), size_of::<ValueOf<M>>()).map(Self)
    }

    /// Queues it. The runs go to the front of `run_keys` and `totals`, which are as long as the input,
    /// and their number to the one element of `count`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        (keys, input): (impl Arg<View<K>> + 'scope, impl Arg<View<M::Input>> + 'scope),
        (run_keys, totals): (impl Arg<ViewMut<K>> + 'scope, impl Arg<ViewMut<ValueOf<M>>> + 'scope),
        count: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let keys = scope.lend_read_only(keys);
        let input = scope.lend_read_only(input);
        let run_keys = scope.lend(run_keys);
        let totals = scope.lend(totals);
        let count = scope.lend(count);
        require_len("input", input.len(), keys.len(), "one for each key")?;
        require_output("run_keys", run_keys, keys)?;
        require_output("totals", totals, input)?;
        require_count(count)?;
        self.0.launch(scope, keys.len(), stream, |links| {
            (keys, input, run_keys, totals, count, links)
        })
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }
}

/// Replaces each run of equal elements, of at most 24 bytes, by the first of them and the run's length.
pub struct RunLengthEncode<'gpu, T: Element>(Chained<'gpu, Encoding<T>>);

impl<'gpu, T: Element> RunLengthEncode<'gpu, T> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Encoding<T>>) -> Result<Self> {
        Chained::new(module, kernel, size_of::<T>() + size_of::<usize>(), size_of::<usize>())
            .map(Self)
    }

    /// Queues it. The runs go to the front of `elements` and `lengths`, which are as long as the input,
    /// and their number to the one element of `count`.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<T>> + 'scope,
        (elements, lengths): (impl Arg<ViewMut<T>> + 'scope, impl Arg<ViewMut<usize>> + 'scope),
        count: impl Arg<ViewMut<usize>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let elements = scope.lend(elements);
        let lengths = scope.lend(lengths);
        let count = scope.lend(count);
        require_output("elements", elements, input)?;
        require_output("lengths", lengths, input)?;
        require_count(count)?;
        self.0.launch(scope, input.len(), stream, |links| (input, elements, lengths, count, links))
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }
}
