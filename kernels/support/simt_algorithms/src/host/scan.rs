//! Prefix sums, with any operator.

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope};

use super::chained::Chained;
use super::checks::require_output;
use crate::device::look_back::Links;
use crate::device::scan;
use crate::{Mapped, ValueOf};

type Parameters<M> = (View<<M as Mapped>::Input>, ViewMut<ValueOf<M>>, bool, Links);

/// Gives each element the combination of all before it. It reads the input once.
///
/// How the values are grouped depends on timing. So sums of floats can differ in their last bits from
/// one run to the next.
pub struct Scan<'gpu, M: Mapped>(Chained<'gpu, Parameters<M>>);

impl<'gpu, M: Mapped> Scan<'gpu, M> {
    #[doc(hidden)]
    pub fn new(module: &Module, kernel: Function<'gpu, Parameters<M>>) -> Result<Self> {
        Chained::new(module, kernel, scan::bytes::<M>(), size_of::<ValueOf<M>>()).map(Self)
    }

    /// Queues a scan in which `output[i]` includes `input[i]`.
    pub fn inclusive<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.scan(scope, input, output, true, stream)
    }

    /// Queues a scan in which `output[i]` stops before `input[i]`. The first is the identity.
    pub fn exclusive<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        self.scan(scope, input, output, false, stream)
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.0.scratch_bytes()
    }

    fn scan<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<M::Input>> + 'scope,
        output: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        is_inclusive: bool,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let output = scope.lend(output);
        require_output("output", output, input)?;
        self.0.launch(scope, input.len(), stream, |links| (input, output, is_inclusive, links))
    }
}
