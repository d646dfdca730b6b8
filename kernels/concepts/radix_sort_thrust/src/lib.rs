//! A least-significant-digit radix sort, in the manner of Onesweep (Adinets and Merrill).
//!
//! A pass sorts by one byte and keeps the order of equal bytes, so the keys are sorted after the pass
//! for the highest byte. A byte is a *digit*, and its position in the key is its *place*. One kernel
//! first counts the digits in all four places. Each pass then reads and writes every key once.
#![no_std]

mod pass;

pub use pass::{KEY_TILE, PAIR_TILE, sort_keys, sort_pairs};
use simt::prelude::*;

/// The values of a digit.
pub const DIGITS: usize = 256;
/// The digits in a key.
pub const PLACES: usize = 4;
/// The size of every block: a thread for each digit.
pub const THREADS: u32 = DIGITS as u32;
/// The most keys. A count shares its 32 bits with two flags, and the last tile is padded.
pub const MOST_KEYS: usize = 1 << 29;

/// The copies of each counter. Lanes use different copies, so their atomics conflict less often.
const COPIES: usize = 8;

#[inline(always)]
fn digit(key: u32, place: u32) -> u32 {
    key >> (8 * place) & 0xff
}

/// Adds to `counts[place][digit]` how many keys have that digit there.
#[kernel(max_threads = THREADS)]
pub fn count_digits(keys: View<u32>, counts: ViewMut<[u32; DIGITS]>) {
    let own = shared_array![[[u32; COPIES]; DIGITS]; PLACES];
    let t = thread::thread_idx_x() as usize % DIGITS;
    unroll!(for k in 0..{ PLACES * COPIES } {
        own.row(k / COPIES).row(t).set(k % COPIES, 0);
    });
    thread::sync_threads();

    let count = |key| {
        unroll!(for place in 0..PLACES {
            own.row(place).row(digit(key, place as u32)).atomic_add(t % COPIES, 1);
        });
    };
    // Most keys are in aligned tiles, from which a thread takes four 16-byte loads at once.
    let (head, tiles, tail) = keys.align_to::<[Vec4<u32>; 4 * DIGITS]>();
    let mut tile = thread::block_idx_x() as usize;
    while tile < tiles.len() {
        let quads = [0, 1, 2, 3].map(|k| tiles.row(tile).get(k * DIGITS + t));
        unroll!(for k in 0..16 {
            count(quads[k / 4].0[k % 4]);
        });
        tile += thread::grid_dim_x() as usize;
    }
    // The keys before and after the tiles are loaded singly.
    let mut i = thread::index_1d();
    while i < head.len() + tail.len() {
        count(if i < head.len() { head.get(i) } else { tail.get(i - head.len()) });
        i += thread::count_1d();
    }
    thread::sync_threads();

    // Thread `t` adds up the copies for digit `t`, and adds the total to the grid's counts.
    unroll!(for place in 0..PLACES {
        let mut total = 0;
        unroll!(for copy in 0..COPIES {
            total += own.row(place).row(t).get(copy);
        });
        counts.row(place).atomic_add(t, total);
    });
}

/// Turns floats' bits into integers of the same order, or with `back` as 1, the other way.
///
/// A positive float's bits already rise with its value. Setting the top bit puts them above all
/// negative ones. A negative float's bits fall as its value rises, so they are all inverted.
#[kernel]
pub fn order_floats(keys: ViewMut<u32>, back: u32) {
    let i = thread::index_1d();
    if i < keys.len() {
        let key = keys.get(i);
        let is_negative = key >> 31 != back;
        keys.set(i, if is_negative { !key } else { key ^ 1 << 31 });
    }
}
