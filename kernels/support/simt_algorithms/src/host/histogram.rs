//! Counting elements into bins.

use cust::stream::Stream;
use simt::{LaunchConfig, View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope};

use crate::Bins;
use crate::device::histogram::THREADS;
use crate::device::unordered::STEP_BYTES;

type Kernel<'gpu, B> = Function<'gpu, (View<<B as Bins>::Item>, B, ViewMut<u64>)>;

/// Counts how many elements fall into each bin. It needs no scratch memory.
///
/// Up to 8,192 bins are counted in shared memory. More are counted in global memory, which is slower.
pub struct Histogram<'gpu, B: Bins> {
    kernel: Kernel<'gpu, B>,
    resident_blocks: u32,
}

impl<'gpu, B: Bins> Histogram<'gpu, B> {
    #[doc(hidden)]
    pub fn new(_: &Module, kernel: Kernel<'gpu, B>) -> Result<Self> {
        Ok(Self { resident_blocks: kernel.resident_blocks(THREADS, 0)?, kernel })
    }

    /// Queues it. `counts` has an element for each bin, and is overwritten.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<B::Item>> + 'scope,
        bins: B,
        counts: impl Arg<ViewMut<u64>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let counts = scope.lend(counts);
        scope.set_zero(counts, stream)?;
        let config = counting_grid::<B::Item>(input.len(), THREADS, self.resident_blocks);
        scope.launch(&self.kernel, config, stream, (input, bins, counts))
    }
}

/// Each block ends with a global atomic for each bin, so there are no more than can be resident at once,
/// unless a block's 32-bit counters could then overflow.
pub(super) fn counting_grid<T>(len: usize, threads: u32, resident_blocks: u32) -> LaunchConfig {
    let steps = (len * size_of::<T>()).div_ceil(STEP_BYTES);
    let busy = LaunchConfig::covering(steps, threads).grid.x.min(resident_blocks);
    LaunchConfig::new(busy.max((len >> 31) as u32 + 1), threads)
}
