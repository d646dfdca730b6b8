//! Cooperative groups.

use simt::group::Tile;
use simt::prelude::*;

/// Appends `digit` to a number in base 3, which is associative only with the length beside it.
fn concatenate([high, high_scale]: [u64; 2], [low, low_scale]: [u64; 2]) -> [u64; 2] {
    [high * low_scale + low, high_scale * low_scale]
}

/// Each thread of a 16 × 4 block writes what tiles of 1, 8 and 32 tell it.
#[kernel]
pub fn tiles(out: ViewMut<[[u32; 6]; 3]>) {
    fn survey<const N: u32>(tile: Tile<N>, cells: Shared<u32>) -> [u32; 6] {
        let me = group::block().rank();
        cells.set(me, me);
        tile.sync();
        let mirror = cells.get(me - tile.rank() + tile.size() - 1 - tile.rank());
        tile.sync();
        [
            tile.rank(),
            tile.index(),
            tile.count(),
            mirror,
            tile.shuffle(me, 3),
            tile.reduce(me, |a, b| a + b),
        ]
    }
    let cells = shared_array![u32; 64];
    let answers = [
        survey(group::tile::<1>(), cells),
        survey(group::tile::<8>(), cells),
        survey(group::tile::<32>(), cells),
    ];
    out.set(group::block().rank(), answers);
}

/// Block `b` is one warp, split by the bits of `sides[b]`. Each lane writes what its part tells it.
#[kernel]
pub fn partitions(sides: View<u32>, out: ViewMut<[u64; 6]>) {
    let lane = warp::lane_id();
    let part = group::tile::<32>()
        .lanes()
        .binary_partition(sides.get(thread::block_idx_x()) >> lane & 1 == 1);
    let digit = [u64::from(lane % 3), 3];
    let answers = [
        part.mask().into(),
        part.rank().into(),
        part.count(lane < 10).into(),
        part.shuffle(lane, part.size() - 1 - part.rank()).into(),
        part.inclusive_scan(digit, concatenate)[0],
        part.reduce(digit, concatenate)[0],
    ];
    out.set(thread::index_1d(), answers);
}

/// Each lane writes the mask of those with its remainder by 5.
#[kernel(min_sm = 70)]
pub fn labels(out: ViewMut<u32>) {
    let lane = warp::lane_id();
    out.set(lane, group::tile::<32>().lanes().labeled_partition(lane % 5).mask());
}

/// Every third thread takes a ticket, with one atomic for those that come together.
#[kernel]
pub fn aggregated(counter: ViewMut<u32>, holders: ViewMut<u32>) {
    let i = thread::index_1d() as u32;
    if i.is_multiple_of(3) {
        let here = group::coalesced();
        let first = if here.rank() == 0 { counter.atomic_add(0, here.size()) } else { 0 };
        holders.set(here.shuffle(first, 0) + here.rank(), i);
    }
}
