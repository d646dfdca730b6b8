//! Reductions and scans over segments that are given by offsets.

use cust::stream::Stream;
use simt::{Element, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope};

use super::chained::Chained;
use super::checks::{require_len, require_output};
use crate::device::by_segment;
use crate::device::look_back::Links;
use crate::{Mapped, ValueOf};

type Scanning<I, M> = (View<I>, View<<M as Mapped>::Input>, ViewMut<ValueOf<M>>, bool, Links);
type Reducing<I, M> = (View<I>, View<<M as Mapped>::Input>, ViewMut<ValueOf<M>>, Links);

/// A [`Scan`](crate::Scan) that starts anew at each of some offsets, which do not fall.
pub struct ScanBySegment<'gpu, I: Element, M: Mapped>(Chained<'gpu, Scanning<I, M>>);

impl<'gpu, I: Element, M: Mapped> ScanBySegment<'gpu, I, M> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Scanning<I, M>>) -> Result<Self> {
        Chained::new(module, kernel, by_segment::bytes::<M>(), size_of::<ValueOf<M>>()).map(Self)
    }

    /// Queues a scan in which `output[i]` includes `input[i]`.
    pub fn inclusive<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        offsets: impl Arg<View<I>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.scan(scope, offsets, input, output, true, stream)
    }

    /// Queues a scan in which `output[i]` stops before `input[i]`. A segment's first is the identity.
    pub fn exclusive<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        offsets: impl Arg<View<I>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.scan(scope, offsets, input, output, false, stream)
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }

    fn scan<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        offsets: impl Arg<View<I>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        is_inclusive: bool,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let output = scope.lend(output);
        require_output("output", output, input)?;
        self.0.launch(scope, input.len(), stream, |links| {
            (offsets, input, output, is_inclusive, links)
        })
    }
}

/// Reduces each segment to a total, at one speed whether the segments are long or short.
///
/// A total has at most 32 bytes. As in a [`Scan`](crate::Scan), sums of floats can differ in their last
/// bits from one run to the next.
pub struct ReduceBySegment<'gpu, I: Element, M: Mapped>(Chained<'gpu, Reducing<I, M>>);

impl<'gpu, I: Element, M: Mapped> ReduceBySegment<'gpu, I, M> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Reducing<I, M>>) -> Result<Self> {
        Chained::new(module, kernel, by_segment::bytes::<M>(), size_of::<ValueOf<M>>()).map(Self)
    }

    /// Queues it. `totals[s]` is that of `input[offsets[s]..offsets[s + 1]]`, as for the rows of a CSR
    /// matrix, and an empty segment's is the identity.
    ///
    /// An offset past the input's end counts as that end. Offsets that fall give wrong totals.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        offsets: impl Arg<View<I>> + 'scope,
        input: impl Arg<View<M::Input>> + 'scope,
        totals: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let offsets = scope.lend_read_only(offsets);
        let input = scope.lend_read_only(input);
        let totals = scope.lend(totals);
        require_len("offsets", offsets.len(), totals.len() + 1, "one more than there are totals")?;
        self.0.launch(scope, input.len(), stream, |links| (offsets, input, totals, links))
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }
}
