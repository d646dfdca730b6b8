//! The reduction of a whole buffer.

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::{Arg, Function, Module, Result, Scope, Scratch};

use super::chained::block_per_tile;
use super::checks::require_len;
use crate::device::reduce;
use crate::device::tile::tile_len;
use crate::{Mapped, Operator, ValueOf};

/// Enough to fill any GPU. It is the same on all, so that all group the values alike.
const MOST_BLOCKS: usize = 2048;

type Kernel<'gpu, Input, Value> = Function<'gpu, (View<Input>, ViewMut<Value>)>;

/// Combines all elements into one value.
///
/// How they are grouped depends only on their number. So a sum of floats is the same on every run and
/// on every device.
pub struct Reduce<'gpu, M: Mapped> {
    blocks: Kernel<'gpu, M::Input, ValueOf<M>>,
    total: Kernel<'gpu, ValueOf<M>, ValueOf<M>>,
    of_blocks: Scratch<ValueOf<M>>,
    result: Scratch<ValueOf<M>>,
}

impl<'gpu, M: Mapped> Reduce<'gpu, M> {
    #[doc(hidden)]
    pub fn new(
        _: &Module,
        blocks: Kernel<'gpu, M::Input, ValueOf<M>>,
        total: Kernel<'gpu, ValueOf<M>, ValueOf<M>>,
    ) -> Result<Self> {
        Ok(Self { blocks, total, of_blocks: Scratch::default(), result: Scratch::default() })
    }

    /// Queues it. The one element of `total` gets the result, which for no input is the identity.
    pub fn run<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        input: impl Arg<View<M::Input>> + 'scope,
        total: impl Arg<ViewMut<ValueOf<M>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let input = scope.lend_read_only(input);
        let total = scope.lend(total);
        require_len("total", total.len(), 1, "it gets one value")?;
        let blocks = input.len().div_ceil(tile_len(reduce::rows::<M>())).clamp(1, MOST_BLOCKS);
        if blocks == 1 {
            return scope.launch(&self.blocks, block_per_tile(1), stream, (input, total));
        }
        let of_blocks = scope.scratch(&self.of_blocks, blocks, stream)?;
        scope.launch(&self.blocks, block_per_tile(blocks), stream, (input, of_blocks))?;
        scope.launch(&self.total, block_per_tile(1), stream, (of_blocks, total))
    }

    /// Reduces `input`, waits, and gives the result.
    pub fn to_host(&self, input: impl Arg<View<M::Input>>, stream: &Stream) -> Result<ValueOf<M>> {
        let mut result = [M::Operator::IDENTITY];
        simt_host::scope(|scope| {
            let total = scope.scratch(&self.result, 1, stream)?;
            self.run(scope, input, total, stream)?;
            scope.download(&mut result, total, stream)
        })?;
        Ok(result[0])
    }

    /// The device memory that it holds for its next call.
    pub fn scratch_bytes(&self) -> usize {
        self.of_blocks.bytes() + self.result.bytes()
    }
}
