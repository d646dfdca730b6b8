//! The buffers of a sort's passes, none of which can work in place.

use cust::stream::Stream;
use simt::Element;
use simt_host::{Lent, LentReadOnly, Result, Scope, Scratch};

/// Passes take turns writing the output and a spare buffer, such that the last writes the output.
pub(super) struct PingPong<'scope, T> {
    from: LentReadOnly<'scope, T>,
    to: Lent<'scope, T>,
    after: Lent<'scope, T>,
}

impl<'scope, T: Element> PingPong<'scope, T> {
    /// `output` is as long as `input`, and may be the same memory.
    pub(super) fn new(
        scope: &Scope<'scope, '_>,
        input: LentReadOnly<'scope, T>,
        output: Lent<'scope, T>,
        spare: &Scratch<T>,
        passes: usize,
        stream: &'scope Stream,
    ) -> Result<Self> {
        let is_in_place = input.overlaps(output);
        if passes == 1 && !is_in_place {
            return Ok(Self { from: input, to: output, after: output });
        }
        let spare = scope.scratch(spare, input.len(), stream)?;
        if passes.is_multiple_of(2) {
            return Ok(Self { from: input, to: spare, after: output });
        }
        let mut from = input;
        if is_in_place {
            scope.copy(spare, input, stream)?;
            from = scope.lend_read_only(spare);
        }
        Ok(Self { from, to: output, after: spare })
    }

    /// What the next pass reads, and what it writes.
    pub(super) fn next_pass(
        &mut self,
        scope: &Scope<'scope, '_>,
    ) -> (LentReadOnly<'scope, T>, Lent<'scope, T>) {
        let Self { from, to, after } = *self;
        *self = Self { from: scope.lend_read_only(to), to: after, after: to };
        (from, to)
    }
}
