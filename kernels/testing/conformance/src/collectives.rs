//! Reductions and scans with an operator that is not commutative, and shuffles of odd sizes.

use simt::block;
use simt::prelude::*;

/// The function `x -> scale * x + shift`, on wrapping integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
pub struct Affine {
    /// The factor.
    pub scale: u32,
    /// What is added.
    pub shift: u32,
}

impl Affine {
    /// It changes nothing.
    pub const IDENTITY: Self = Self { scale: 1, shift: 0 };

    /// This function, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            scale: self.scale.wrapping_mul(next.scale),
            shift: self.shift.wrapping_mul(next.scale).wrapping_add(next.shift),
        }
    }
}

/// The reduction and both scans of one block of any shape, all through the same scratch.
#[kernel]
pub fn across_a_block(values: View<Affine>, out: ViewMut<[Affine; 3]>) {
    let scratch = shared_array![Affine; 32];
    let index = thread::thread_idx();
    let size = thread::block_dim();
    let t = (index.z * size.y + index.y) * size.x + index.x;
    let value = values.get(t);
    let total = block::reduce(scratch, value, Affine::then);
    let inclusive = block::inclusive_scan(scratch, value, Affine::then);
    let exclusive = block::exclusive_scan(scratch, value, Affine::IDENTITY, Affine::then);
    out.set(t, [total, inclusive, exclusive]);
}

/// The same for one warp.
#[kernel]
pub fn across_a_warp(values: View<Affine>, out: ViewMut<[Affine; 3]>) {
    let value = values.get(warp::lane_id());
    let total = warp::reduce(value, Affine::then);
    let inclusive = warp::inclusive_scan(value, Affine::then);
    let exclusive = warp::exclusive_scan(value, Affine::IDENTITY, Affine::then);
    out.set(warp::lane_id(), [total, inclusive, exclusive]);
}

/// Reverses the values of one warp.
#[kernel(instances(u8, i16, [u8; 7]))]
pub fn reverse<T: Element>(values: ViewMut<T>) {
    let lane = warp::lane_id();
    values.set(lane, warp::shuffle_xor(warp::FULL_MASK, values.get(lane), 31, warp::SIZE));
}
