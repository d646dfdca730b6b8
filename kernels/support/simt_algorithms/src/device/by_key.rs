//! The algorithms that work on *runs*: stretches of equal keys. A run's first element is its *head*.

use simt::prelude::*;

use super::look_back::{Chain, is_last_thread};
use super::prefix::Prefix;
use super::scan::scan_tile;
use super::tile::{Flags, LANES, Part, Quads, own_lane, padding, write_rows};
use crate::{Mapped, Operator, Sum, ValueOf};

/// What a thread holds for a key and its value.
pub const fn bytes<K, M: Mapped>() -> usize {
    size_of::<K>() + super::scan::bytes::<M>()
}

/// Where the runs go, and the shared memory that they pass through.
#[derive(Clone, Copy)]
pub struct Runs<K, V> {
    pub keys: ViewMut<K>,
    pub totals: ViewMut<V>,
    pub count: ViewMut<usize>,
    pub key_stage: Shared<K>,
    pub total_stage: Shared<V>,
}

#[inline(always)]
pub fn scan<K: Element + PartialEq, M: Mapped, const ROWS: usize>(
    keys: View<K>,
    input: View<M::Input>,
    output: ViewMut<ValueOf<M>>,
    is_inclusive: bool,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, keys.len());
    let own_keys = part.load(keys);
    let mut values = part.load_values::<M>(input);
    let heads = heads_of_runs(part, &own_keys, keys);
    chain.prefetch::<_, ROWS>(keys, tile);
    chain.prefetch::<_, ROWS>(input, tile);
    scan_tile::<u32, M::Operator, ROWS>(&mut values, heads, is_inclusive, chain, tile);
    part.store(output, values);
}

#[inline(always)]
pub fn reduce<K: Element + PartialEq, M: Mapped, const ROWS: usize>(
    keys: View<K>,
    input: View<M::Input>,
    runs: Runs<K, ValueOf<M>>,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, keys.len());
    let own_keys = part.load(keys);
    let values = part.load_values::<M>(input);
    let heads = heads_of_runs(part, &own_keys, keys);
    chain.prefetch::<_, ROWS>(keys, tile);
    chain.prefetch::<_, ROWS>(input, tile);
    reduce_runs::<K, M::Operator, ROWS>(&own_keys, &values, heads, runs, chain, tile);
}

/// Run-length encoding is a sum by key in which every value is 1.
#[inline(always)]
pub fn encode<K: Element + PartialEq, const ROWS: usize>(
    keys: View<K>,
    runs: Runs<K, usize>,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, keys.len());
    let own_keys = part.load(keys);
    let mut ones = [[0; 4]; ROWS];
    part.for_each(|row, k| ones[row][k] = 1);
    let heads = heads_of_runs(part, &own_keys, keys);
    chain.prefetch::<_, ROWS>(keys, tile);
    reduce_runs::<K, Sum<usize>, ROWS>(&own_keys, &ones, heads, runs, chain, tile);
}

/// Flags those of this thread's `keys` that differ from the one before them in `all`.
#[inline(always)]
pub(crate) fn heads_of_runs<K: Element + PartialEq, const ROWS: usize>(
    part: Part<ROWS>,
    keys: &Quads<K, ROWS>,
    all: View<K>,
) -> Flags {
    let lane = own_lane();
    let mut before_quad = [padding(); ROWS];
    let mut end_of_last_row = if part.first > 0 { all.get(part.first - 1) } else { padding() };
    unroll!(for row in 0..ROWS {
        // Each lane hands its last key on. The last lane's goes round to the first, a row later.
        let sent = if lane == LANES - 1 { end_of_last_row } else { keys[row][3] };
        let sender = (lane + LANES - 1) as u32;
        before_quad[row] = warp::shuffle_idx(warp::FULL_MASK, sent, sender, warp::SIZE);
        end_of_last_row = keys[row][3];
    });
    let mut heads = Flags::default();
    part.for_each(
        #[inline(always)]
        |row, k| {
            let is_first_of_all = row == 0 && k == 0 && lane == 0 && part.first == 0;
            let before = if k == 0 { before_quad[row] } else { keys[row][k - 1] };
            heads.set(row, k, is_first_of_all || before != keys[row][k]);
        },
    );
    heads
}

#[inline(always)]
fn reduce_runs<K: Element, O: Operator, const ROWS: usize>(
    keys: &Quads<K, ROWS>,
    values: &Quads<O::Value, ROWS>,
    heads: Flags,
    runs: Runs<K, O::Value>,
    chain: Chain,
    tile: usize,
) {
    // Each head stages its own key, and the total of the run that ends just before it.
    let key_stage = Part::<ROWS>::share_of(runs.key_stage);
    let total_stage = Part::<ROWS>::share_of(runs.total_stage);
    let last = key_stage.len() as u32 - 1;
    let mut of_warp = Prefix::<u32, O>::EMPTY;
    unroll!(for row in 0..ROWS {
        let element = |k| Prefix::of(heads.get(row, k), values[row][k]);
        let mut before = of_warp.add_row(element);
        unroll!(for k in 0..4 {
            if heads.get(row, k) {
                // The `min` changes nothing, and lets the compiler drop the bounds checks.
                key_stage.set(before.count.min(last), keys[row][k]);
                total_stage.set(before.count.min(last), before.value);
            }
            before = before.then(element(k));
        });
    });

    let before_warp = chain.before_warp(tile, of_warp);
    let first = before_warp.count as usize;
    let end = first + of_warp.count as usize;
    write_rows::<K, ROWS>(runs.keys.slice(first..end), key_stage);
    if end > first {
        // Only the run that ends at the warp's first head can have begun before the warp's part.
        if first > 0 && own_lane() == 0 {
            runs.totals.set(first - 1, O::combine(before_warp.value, total_stage.get(0)));
        }
        let later = total_stage.slice(1..total_stage.len());
        write_rows::<O::Value, ROWS>(runs.totals.slice(first..end - 1), later);
    }
    if is_last_thread(tile) {
        runs.count.set(0, end);
        if end > 0 {
            runs.totals.set(end - 1, before_warp.then(of_warp.widen()).value);
        }
    }
}
