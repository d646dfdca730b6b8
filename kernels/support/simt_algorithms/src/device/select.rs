//! Stream compaction: a scan of flags gives each flagged element its place in the output.
//!
//! A warp packs its elements in shared memory before it looks back. They then leave in coalesced
//! stores, and take no registers during the wait.

use simt::prelude::*;

use super::by_key::heads_of_runs;
use super::look_back::{Chain, is_last_thread};
use super::prefix::{NoValue, Prefix};
use super::tile::{Flags, LANES, Part, Quads, own_lane, write_rows};
use crate::Predicate;

/// Where the results go.
#[derive(Clone, Copy)]
pub struct Outputs<T> {
    pub selected: ViewMut<T>,
    pub rejected: Option<ViewMut<T>>,
    pub count: ViewMut<usize>,
}

#[inline(always)]
pub fn select<P: Predicate, const ROWS: usize>(
    input: View<P::Item>,
    predicate: P,
    outputs: Outputs<P::Item>,
    stage: Shared<P::Item>,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, input.len());
    let elements = part.load(input);
    let mut kept = Flags::default();
    part.for_each(
        #[inline(always)]
        |row, k| kept.set(row, k, predicate.keeps(elements[row][k])),
    );
    chain.prefetch::<_, ROWS>(input, tile);
    compact(part, &elements, kept, outputs, stage, chain, tile);
}

#[inline(always)]
pub fn unique<T: Element + PartialEq, const ROWS: usize>(
    input: View<T>,
    outputs: Outputs<T>,
    stage: Shared<T>,
    chain: Chain,
) {
    let tile = chain.take_tile();
    let part = Part::<ROWS>::of_tile(tile, input.len());
    let elements = part.load(input);
    chain.prefetch::<_, ROWS>(input, tile);
    compact(part, &elements, heads_of_runs(part, &elements, input), outputs, stage, chain, tile);
}

#[inline(always)]
fn compact<T: Element, const ROWS: usize>(
    part: Part<ROWS>,
    elements: &Quads<T, ROWS>,
    kept: Flags,
    outputs: Outputs<T>,
    stage: Shared<T>,
    chain: Chain,
    tile: usize,
) {
    // The selected elements fill the warp's stage from the front, and the rejected ones from the back.
    let stage = Part::<ROWS>::share_of(stage);
    let last = stage.len() as u32 - 1;
    let mut of_warp = Prefix::<u32, NoValue>::EMPTY;
    unroll!(for row in 0..ROWS {
        let mut rank = of_warp.add_row(|k| Prefix::of(kept.get(row, k), [])).count;
        unroll!(for k in 0..4 {
            // Each `min` changes nothing, and lets the compiler drop a bounds check.
            if kept.get(row, k) {
                stage.set(rank.min(last), elements[row][k]);
            } else if outputs.rejected.is_some() {
                let among_rejected = Part::<ROWS>::offset(row, k) as u32 - rank;
                stage.set(last - among_rejected.min(last), elements[row][k]);
            }
            rank += u32::from(kept.get(row, k));
        });
    });

    let first = chain.before_warp(tile, of_warp).count as usize;
    let end = first + of_warp.count as usize;
    write_rows::<T, ROWS>(outputs.selected.slice(first..end), stage);
    if let Some(rejected) = outputs.rejected {
        let own = part.first - first..part.first + part.len as usize - end;
        let rejected = rejected.slice(own);
        for i in (own_lane()..rejected.len()).step_by(LANES) {
            rejected.set(i, stage.get(last as usize - i));
        }
    }
    if is_last_thread(tile) {
        outputs.count.set(0, end);
    }
}
