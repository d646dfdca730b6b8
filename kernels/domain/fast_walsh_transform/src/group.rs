//! Six stages in a thread's registers.

use simt::prelude::*;

pub(crate) const GROUP_BITS: u32 = 6;
pub(crate) const GROUP: usize = 1 << GROUP_BITS;

/// Values whose indices differ in six bits. A thread that holds them needs no other for those stages.
pub(crate) type Group = [f32; GROUP];

/// The stages of those of a group's six bits that are set in `wanted`.
#[inline(always)]
pub(crate) fn butterflies(group: &mut Group, wanted: u32) {
    unroll!(for bit in 0..{ GROUP_BITS as usize } {
        let distance = 1 << bit;
        if wanted >> bit & 1 == 1 {
            unroll!(for pair in 0..{ GROUP / 2 } {
                let first = 2 * pair - pair % distance;
                // The difference comes from the sum. Keeping the first value for it would cost a move.
                group[first] += group[first + distance];
                group[first + distance] = math::fma(-2.0, group[first + distance], group[first]);
            });
        }
    });
}
