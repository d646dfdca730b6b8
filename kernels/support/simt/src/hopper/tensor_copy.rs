//! The Tensor Memory Accelerator (TMA), Hopper's engine for bulk copies. One thread asks for a whole
//! tile, and a barrier counts the bytes as they arrive.

use crate::mma::{Chunk, Input, Swizzled};
use crate::space::Constant;
use crate::{Barrier, Shared, View, shared};

/// Describes a matrix and its tiles to the engine. The host makes one with `simt_host::tensor_map`,
/// and puts it in constant memory.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(128))]
pub struct TensorMap([u64; 16]);

crate::__element!([] TensorMap);

/// A swizzled tile has the right order only at a multiple of this many bytes.
pub const ALIGNMENT: usize = 1024;

/// The dynamic shared memory, from its first multiple of [`ALIGNMENT`] on.
#[inline(always)]
pub fn aligned_dynamic_shared() -> Shared<Chunk> {
    let chunks = shared::dynamic::<Chunk>();
    chunks
        .slice(chunks.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<Chunk>()..chunks.len())
}

/// Arrives at `barrier`, and keeps its phase from ending until copies have brought it `bytes` more.
#[inline(always)]
pub fn arrive_expecting(barrier: Barrier, bytes: usize) {
    // SAFETY: it changes only the barrier's word.
    unsafe {
        instruction!(
            [barrier.address(), bytes]
            "mbarrier.arrive.expect_tx.shared.b64 _, [{}], {};",
            in(reg32) barrier.address(), in(reg32) bytes as u32, options(nostack),
        );
    }
}

/// Starts to copy the tile at `depth` and `line` of the first of `maps`, and counts it in at `barrier`.
///
/// With `blocks`, each block of the cluster that has its bit there gets the tile, in its own memory and
/// at its own barrier, for one read of global memory.
///
/// # Safety
///
/// The map's matrix is alive, and `to` is aligned to [`ALIGNMENT`] and has the size of its tiles. In
/// each block that gets the tile, nothing uses `to` and the block does not end until the barrier has it.
#[inline(always)]
#[track_caller]
pub unsafe fn copy<T: Input>(
    to: Swizzled<T>,
    maps: View<TensorMap, Constant>,
    [depth, line]: [usize; 2],
    barrier: Barrier,
    blocks: Option<u16>,
) {
    macro_rules! copy {
        ($multicast:literal, $mask:literal $(, $blocks:ident)?) => {
            // SAFETY: the caller vouches for both ends, and the engine reads nothing outside the matrix.
            unsafe {
                instruction!(
                    [to, maps.address(0), depth, line, barrier.address() $(, $blocks)?]
                    concat!(
                        "{{ .reg .b64 map; cvta.const.u64 map, {1}; ",
                        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes", $multicast,
                        " [{0}], [map, {{{2}, {3}}}], [{4}]", $mask, "; }}",
                    ),
                    in(reg32) to.chunks().as_ptr().addr() as u32, in(reg64) maps.address(0).addr(),
                    in(reg32) depth as u32, in(reg32) line as u32, in(reg32) barrier.address(), $(in(reg16) $blocks,)?
                    options(nostack),
                )
            }
        };
    }
    match blocks {
        Some(blocks) => copy!(".multicast::cluster", ", {5}", blocks),
        None => copy!("", ""),
    }
}
