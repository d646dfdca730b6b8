//! Reading an input at the speed of memory, for an algorithm to which the order does not matter.

use simt::prelude::*;

use super::tile::{LANES, own_lane};

/// The 16-byte loads that a thread starts before it uses the first.
const IN_FLIGHT: usize = 4;

/// What a warp takes in one step.
type Batch = [Vec4<u32>; IN_FLIGHT * LANES];

/// The bytes that a thread takes in one step.
#[cfg(not(target_os = "cuda"))]
pub(crate) const STEP_BYTES: usize = size_of::<Batch>() / LANES;

/// Calls `visit` with this thread's share of the elements, in a grid of any size.
#[inline(always)]
pub(crate) fn for_each<T: Element>(all: View<T>, visit: impl Fn(T)) {
    let Some(bytes) = all.cast::<u8>() else { return };
    let (head, batches, _) = bytes.align_to::<Batch>();
    let divides = |bytes: usize| bytes.is_multiple_of(size_of::<T>());
    let per_load = size_of::<Vec4<u32>>() / size_of::<T>();

    // The elements that are not in a batch are loaded singly.
    let mut batched = 0..0;
    if divides(size_of::<Vec4<u32>>()) && divides(head.len()) {
        let first = head.len() / size_of::<T>();
        batched = first..first + batches.len() * IN_FLIGHT * LANES * per_load;
        let mut batch = thread::index_1d() / LANES;
        while batch < batches.len() {
            let loads = [0, 1, 2, 3].map(|n| batches.row(batch).get(n * LANES + own_lane()));
            unroll!(for n in 0..IN_FLIGHT {
                for k in 0..per_load {
                    // SAFETY: the load brought `per_load` whole elements.
                    visit(unsafe { loads[n].0.as_ptr().cast::<T>().add(k).read_unaligned() });
                }
            });
            batch += thread::count_1d() / LANES;
        }
    }
    for i in thread::grid_stride(all.len() - batched.len()) {
        visit(all.get(if i < batched.start { i } else { i + batched.len() }));
    }
}
