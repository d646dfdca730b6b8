//! What the 32 lanes of a warp do together, through registers and with no memory.
//!
//! Each operation takes a `mask` with one bit for each lane that takes part. The caller must be in
//! it, and every lane in it must make the same call with the same mask. Otherwise a GPU hangs or
//! returns garbage, and the CPU device names the lane. A mask may name the lanes that a block's last
//! warp lacks. To let some lanes leave, take a [`ballot`] of those that stay before they part.

#[cfg(not(target_os = "cuda"))]
use simt_executor::{Collective, Shuffle, thread::collective};

use crate::Element;
#[cfg(target_os = "cuda")]
use crate::nvvm;

/// The number of lanes in a warp.
pub const SIZE: u32 = 32;

/// The mask of all lanes.
pub const FULL_MASK: u32 = u32::MAX;

/// This thread's place in its warp, from 0 to 31.
#[inline(always)]
pub fn lane_id() -> u32 {
    cfg_select! {
        target_os = "cuda" => { nvvm::laneid() }
        _ => { simt_executor::thread::rank() % SIZE }
    }
}

/// The lanes that happen to run this call together with the caller.
///
/// That can be fewer than took the branch. Use it to share work among whoever is there, and use
/// [`ballot`] to learn who took a branch.
#[inline(always)]
#[track_caller]
pub fn active_mask() -> u32 {
    cfg_select! {
        target_os = "cuda" => { nvvm::activemask() }
        _ => { simt_executor::thread::active_mask() }
    }
}

/// Waits for the lanes in `mask`. What each wrote before, all of them can read after.
///
/// It is the only function here that orders memory.
#[inline(always)]
#[track_caller]
pub fn sync_warp(mask: u32) {
    cfg_select! {
        target_os = "cuda" => { nvvm::warp_barrier(mask) }
        _ => { collective(Collective::Sync, mask, 0, 0, SIZE); }
    }
}

/// Whether `vote` is true in at least one lane of `mask`.
#[inline(always)]
#[track_caller]
pub fn any(mask: u32, vote: bool) -> bool {
    cfg_select! {
        target_os = "cuda" => { nvvm::vote_any(mask, vote) }
        _ => { collective(Collective::Any, mask, vote.into(), 0, SIZE) != 0 }
    }
}

/// Whether `vote` is true in every lane of `mask`.
#[inline(always)]
#[track_caller]
pub fn all(mask: u32, vote: bool) -> bool {
    cfg_select! {
        target_os = "cuda" => { nvvm::vote_all(mask, vote) }
        _ => { collective(Collective::All, mask, vote.into(), 0, SIZE) != 0 }
    }
}

/// The lanes of `mask` in which `vote` is true, with lane 0 as the lowest bit.
#[inline(always)]
#[track_caller]
pub fn ballot(mask: u32, vote: bool) -> u32 {
    cfg_select! {
        target_os = "cuda" => { nvvm::vote_ballot(mask, vote) }
        _ => { collective(Collective::Ballot, mask, vote.into(), 0, SIZE) as u32 }
    }
}

/// The lanes of `mask` whose `value` equals the caller's. It needs sm_70.
#[inline(always)]
#[track_caller]
pub fn match_any(mask: u32, value: u32) -> u32 {
    cfg_select! {
        target_os = "cuda" => {
            let lanes: u32;
            // SAFETY: it reads and writes registers only. It is not `pure`, so LLVM leaves it in place.
            unsafe {
                core::arch::asm!("match.any.sync.b32 {}, {}, {};",
                    out(reg32) lanes, in(reg32) value, in(reg32) mask, options(nostack));
            }
            lanes
        }
        _ => { collective(Collective::MatchAny, mask, value.into(), 0, SIZE) as u32 }
    }
}

/// Whether all lanes of `mask` have the same `value`. It needs sm_70.
#[inline(always)]
#[track_caller]
pub fn match_all(mask: u32, value: u32) -> bool {
    cfg_select! {
        target_os = "cuda" => {
            let lanes: u32;
            // SAFETY: it reads and writes registers only. It is not `pure`, so LLVM leaves it in place.
            unsafe {
                core::arch::asm!("match.all.sync.b32 {}, {}, {};",
                    out(reg32) lanes, in(reg32) value, in(reg32) mask, options(nostack));
            }
            lanes != 0
        }
        _ => { collective(Collective::MatchAll, mask, value.into(), 0, SIZE) != 0 }
    }
}

/// The lanes of the whole warp whose `value` equals the caller's, on any SM.
///
/// It takes a vote for each bit. That is faster than [`match_any`] when the values differ, since
/// that takes a turn for each different one.
#[inline(always)]
#[track_caller]
pub fn match_byte(value: u8) -> u32 {
    cfg_select! {
        target_os = "cuda" => {
            let mut lanes = FULL_MASK;
            crate::unroll!(for bit in 0..8 {
                let agreeing: u32;
                // SAFETY: it uses registers only. It is not `pure`, so LLVM leaves the vote in place.
                unsafe {
                    core::arch::asm!(
                        "{{ .reg .pred set;",
                        "and.b32 {0}, {1}, {2};",
                        "setp.ne.u32 set, {0}, 0;",
                        "vote.sync.ballot.b32 {0}, set, -1;",
                        "@!set not.b32 {0}, {0}; }}",
                        out(reg32) agreeing, in(reg32) u32::from(value), in(reg32) 1u32 << bit, options(nostack),
                    );
                }
                lanes &= agreeing;
            });
            lanes
        }
        _ => { match_any(FULL_MASK, value.into()) }
    }
}

macro_rules! shuffle {
    ($(#[$doc:meta])* $name:ident($operand:ident), $intrinsic:ident, $mode:ident, $bound:literal) => {
        $(#[$doc])*
        ///
        /// `width`, a power of two up to [`SIZE`], cuts the warp into segments that shuffle apart.
        /// What comes from a lane outside `mask` is garbage, and the CPU device's checker reports it.
        /// Each four bytes of `T` take one instruction.
        #[inline(always)]
        #[track_caller]
        pub fn $name<T: Element>(mask: u32, mut value: T, $operand: u32, width: u32) -> T {
            if !width.is_power_of_two() || width > SIZE {
                crate::failure::fail!(c"bad shuffle width", "a shuffle's width is 1, 2, 4, 8, 16 or 32, not {width}");
            }
            for word in 0..size_of::<T>().div_ceil(4) {
                let piece = (&raw mut value).cast::<u8>().wrapping_add(4 * word);
                let len = (size_of::<T>() - 4 * word).min(4);
                let mut sent = 0u32;
                // SAFETY: the piece is inside `value`, which has no padding, and fits in a word.
                unsafe { piece.copy_to_nonoverlapping((&raw mut sent).cast(), len) };
                let received = cfg_select! {
                    target_os = "cuda" => { nvvm::$intrinsic(mask, sent, $operand, (SIZE - width) << 8 | $bound) }
                    _ => { collective(Collective::Shuffle(Shuffle::$mode), mask, sent.into(), $operand, width) as u32 }
                };
                // SAFETY: an element is valid whatever its bits.
                unsafe { piece.copy_from_nonoverlapping((&raw const received).cast(), len) };
            }
            value
        }
    };
}

shuffle! {
    /// The `value` of lane `lane % width` of the caller's segment: a broadcast.
    shuffle_idx(lane), shfl_idx, Index, 31
}
shuffle! {
    /// The `value` of the lane `delta` below. The first `delta` lanes of a segment keep their own.
    shuffle_up(delta), shfl_up, Up, 0
}
shuffle! {
    /// The `value` of the lane `delta` above. The last `delta` lanes of a segment keep their own.
    shuffle_down(delta), shfl_down, Down, 31
}
shuffle! {
    /// The `value` of lane `lane_id() ^ bits`, or the caller's own if that is in a later segment.
    shuffle_xor(bits), shfl_xor, Xor, 31
}

/// Combines the values of all 32 lanes, and gives every lane the result.
///
/// They are combined in the order of the lanes, so `combine` must be associative and need not be
/// commutative.
#[inline(always)]
#[track_caller]
pub fn reduce<T: Element>(mut value: T, combine: impl Fn(T, T) -> T) -> T {
    // A loop and not `unroll!`, whose closure would hide the caller's line. LLVM unrolls this one.
    for step in 0..SIZE.ilog2() {
        let other = shuffle_xor(FULL_MASK, value, 1 << step, SIZE);
        let is_first = lane_id() & 1 << step == 0;
        value = if is_first { combine(value, other) } else { combine(other, value) };
    }
    value
}

/// The wrapping sum of all 32 lanes' values, in every lane. From sm_80 on it is one instruction.
#[inline(always)]
#[track_caller]
pub fn reduce_add(value: i32) -> i32 {
    #[cfg(target_os = "cuda")]
    {
        crate::arch::prefer::<80>();
        if crate::arch::at_least::<80>() {
            let sum: i32;
            // SAFETY: it uses registers only. It is not `pure`, so LLVM leaves it in place.
            unsafe {
                core::arch::asm!(
                    "// simt:from 80 redux.sync.add.s32 {}, {}, -1;",
                    out(reg32) sum, in(reg32) value, options(nostack),
                );
            }
            return sum;
        }
    }
    reduce(value, i32::wrapping_add)
}

/// Gives each of the 32 lanes the values of lanes 0 to its own, combined in that order.
#[inline(always)]
#[track_caller]
pub fn inclusive_scan<T: Element>(mut value: T, combine: impl Fn(T, T) -> T) -> T {
    for step in 0..SIZE.ilog2() {
        let below = shuffle_up(FULL_MASK, value, 1 << step, SIZE);
        if lane_id() >= 1 << step {
            value = combine(below, value);
        }
    }
    value
}

/// Gives each of the 32 lanes the values of the lanes before it, combined in that order. Lane 0 gets
/// `identity`.
#[inline(always)]
#[track_caller]
pub fn exclusive_scan<T: Element>(value: T, identity: T, combine: impl Fn(T, T) -> T) -> T {
    previous_lane(inclusive_scan(value, combine), identity)
}

/// The `value` of the lane below, or in lane 0 `first`.
#[inline(always)]
#[track_caller]
pub(crate) fn previous_lane<T: Element>(value: T, first: T) -> T {
    let below = shuffle_up(FULL_MASK, value, 1, SIZE);
    if lane_id() == 0 { first } else { below }
}
