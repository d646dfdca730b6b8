//! SIMD-in-a-word operations on integers.

use simt::prelude::*;
use simt::simd::{I8x4, I16x2, U8x4, U16x2, permute_bytes};

/// The results for one pair of words.
pub const OPERATIONS: usize = 11;

macro_rules! lanewise {
    ($($name:ident: $type:ident),*) => {$(
        #[doc = concat!("Every lanewise operation of `", stringify!($type), "`, and the sum of distances from 1000 on.")]
        #[kernel]
        pub fn $name(pairs: View<[u32; 2]>, out: ViewMut<[u32; OPERATIONS]>) {
            for i in thread::grid_stride(pairs.len()) {
                let [a, b] = pairs.get(i).map($type::from_bits);
                out.set(i, [
                    a.wrapping_add(b).to_bits(),
                    a.wrapping_sub(b).to_bits(),
                    a.saturating_add(b).to_bits(),
                    a.saturating_sub(b).to_bits(),
                    a.min(b).to_bits(),
                    a.max(b).to_bits(),
                    a.average(b).to_bits(),
                    a.abs_diff(b).to_bits(),
                    a.lanes_eq(b).to_bits(),
                    a.lanes_lt(b).to_bits(),
                    a.sum_abs_diff(b, 1000),
                ]);
            }
        }
    )*};
}

lanewise!(unsigned_bytes: U8x4, signed_bytes: I8x4, unsigned_halves: U16x2, signed_halves: I16x2);

/// The unsigned and the signed dot product, from 1000 on.
#[kernel]
pub fn dot_products(pairs: View<[u32; 2]>, out: ViewMut<[i64; 2]>) {
    for i in thread::grid_stride(pairs.len()) {
        let [a, b] = pairs.get(i);
        let unsigned = U8x4::from_bits(a).dot(U8x4::from_bits(b), 1000);
        let signed = I8x4::from_bits(a).dot(I8x4::from_bits(b), 1000);
        out.set(i, [unsigned.into(), signed.into()]);
    }
}

/// Picks from the bytes 0xa0 to 0xa7, with each index as the selector.
#[kernel]
pub fn permutations(out: ViewMut<u32>) {
    for i in thread::grid_stride(out.len()) {
        out.set(i, permute_bytes(0xa3a2_a1a0, 0xa7a6_a5a4, i as u32));
    }
}
