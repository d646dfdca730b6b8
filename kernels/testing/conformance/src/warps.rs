//! Votes, shuffles and matches. Each block is one case.

use simt::prelude::*;

/// The shuffle operands that are tried: all lanes, and two beyond.
pub const OPERANDS: u32 = 34;

fn is_in(mask: u32) -> bool {
    mask >> warp::lane_id() & 1 == 1
}

/// A case is a mask and the lanes that say yes. Writes any, all and ballot.
#[kernel]
pub fn votes(cases: View<[u32; 2]>, out: ViewMut<[u32; 3]>) {
    let [mask, ayes] = cases.get(thread::block_idx_x());
    if is_in(mask) {
        let yes = is_in(ayes);
        out.set(
            thread::index_1d(),
            [warp::any(mask, yes).into(), warp::all(mask, yes).into(), warp::ballot(mask, yes)],
        );
    }
}

/// A case is a mask and a modulus for the lanes' values. Writes `match_any` and `match_all`.
#[kernel(min_sm = 70)]
pub fn matches(cases: View<[u32; 2]>, out: ViewMut<[u32; 2]>) {
    let [mask, modulus] = cases.get(thread::block_idx_x());
    if is_in(mask) {
        let value = warp::lane_id() % modulus;
        out.set(
            thread::index_1d(),
            [warp::match_any(mask, value), warp::match_all(mask, value).into()],
        );
    }
}

/// The block's number picks the bits in which lanes differ.
#[kernel]
pub fn byte_matches(out: ViewMut<u32>) {
    let value = (warp::lane_id() * 37) & thread::block_idx_x();
    out.set(thread::index_1d(), warp::match_byte(value as u8));
}

/// The block's number gives the width and the operand. Writes the four modes' results.
#[kernel]
pub fn shuffles(out: ViewMut<[u32; 4]>) {
    let width = 1 << (thread::block_idx_x() / OPERANDS);
    let operand = thread::block_idx_x() % OPERANDS;
    let all = warp::FULL_MASK;
    let value = thread::thread_idx_x();
    let results = [
        warp::shuffle_idx(all, value, operand, width),
        warp::shuffle_up(all, value, operand, width),
        warp::shuffle_down(all, value, operand, width),
        warp::shuffle_xor(all, value, operand, width),
    ];
    out.set(thread::index_1d(), results);
}

/// Even and odd lanes shuffle wide values apart from each other, each under its own mask.
#[kernel]
pub fn divided_shuffles(out: ViewMut<[u64; 2]>) {
    let lane = u64::from(warp::lane_id());
    let value = [lane << 40 | lane, !lane];
    let received = if lane % 2 == 0 {
        warp::shuffle_xor(0x5555_5555, value, 2, warp::SIZE)
    } else {
        warp::shuffle_idx(0xaaaa_aaaa, value, 31, warp::SIZE)
    };
    out.set(thread::index_1d(), received);
}

/// After `sync_warp`, lane `i` writes the value that lane `31 - i` put in shared memory, and the
/// mask of active lanes.
#[kernel]
pub fn warp_barrier(out: ViewMut<[u32; 2]>) {
    let values = shared_array![u32; 64];
    let t = thread::thread_idx_x();
    values.set(t, t * t);
    warp::sync_warp(warp::FULL_MASK);
    let together = warp::active_mask();
    out.set(t, [values.get(t ^ 31), together]);
}

/// Writes a sum over the warp, and a scan whose operation depends on the order: appending a digit.
#[kernel]
pub fn combinations(out: ViewMut<[u32; 2]>) {
    let t = thread::thread_idx_x();
    let append = |[a, shift_a]: [u32; 2], [b, shift_b]: [u32; 2]| {
        [a.unbounded_shl(shift_b) | b, shift_a + shift_b]
    };
    out.set(t, [warp::reduce(t, |a, b| a + b), warp::inclusive_scan([t % 16, 4], append)[0]]);
}

/// Each thread gets the sum of its warp's values.
#[kernel]
pub fn integer_sums(values: View<i32>, out: ViewMut<i32>) {
    out.set(thread::index_1d(), warp::reduce_add(values.get(thread::index_1d())));
}
