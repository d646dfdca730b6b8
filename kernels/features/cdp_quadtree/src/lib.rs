//! A kernel that builds a quadtree, with one block for each node.
#![no_std]

use simt::prelude::*;

/// The threads of a block.
pub const THREADS: u32 = 128;
/// A node with at most this many points is a leaf.
pub const LEAF_POINTS: u32 = 16;
/// The [`Node::children`] of a leaf. It is the root's index, and the root is nobody's child.
pub const NONE: u32 = 0;
/// The [`Node::children`] of a node that was refused the launch of its children.
pub const REFUSED: u32 = u32::MAX;

/// An x and a y, each from 0 up to but not including 1.
pub type Point = [f32; 2];

/// A square, and the run of points that lie in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
pub struct Node {
    /// Its lowest x and y.
    pub corner: Point,
    /// Its side. This is a power of two, so that for 24 levels no corner is rounded.
    pub side: f32,
    /// The index of its first point.
    pub start: u32,
    /// How many points it has.
    pub len: u32,
    /// The index of the first of its four children, or [`NONE`] or [`REFUSED`].
    pub children: u32,
}

/// Builds the trees under `nodes[first]` and its siblings, which are on `level`, from 1, of `levels`.
///
/// The points move between `points` and `spare` on each level, and end up in `points`, leaf by leaf.
/// `used` counts the nodes that have been handed out.
#[kernel]
pub fn build(
    first: u32,
    level: u32,
    levels: u32,
    points: ViewMut<Point>,
    spare: ViewMut<Point>,
    nodes: ViewMut<Node>,
    used: ViewMut<u32>,
) {
    let counts = shared_array![u32; 4];
    let next = shared_array![u32; 4];
    let block = group::block();
    let index = first + thread::block_idx_x();
    let t = block.rank();
    let node = nodes.get(index);
    let (from, to) = if level % 2 == 1 { (points, spare) } else { (spare, points) };
    let own_indices = || (node.start + t..node.start + node.len).step_by(THREADS as usize);

    // Points that coincide never separate, so for them only the limit on levels ends the recursion.
    if node.len <= LEAF_POINTS || level == levels {
        own_indices().for_each(|i| points.set(i, from.get(i)));
        return;
    }

    // A counting sort: count each quadrant's points, give it a run of that length, and fill the runs.
    let [left, bottom] = node.corner;
    let side = node.side / 2.0;
    let quadrant = |[x, y]: Point| u32::from(x >= left + side) + 2 * u32::from(y >= bottom + side);
    let start_of = |quadrant: u32| node.start + (0..quadrant).map(|q| counts.get(q)).sum::<u32>();
    if t < 4 {
        counts.set(t, 0);
    }
    block.sync();
    for i in own_indices() {
        counts.atomic_add(quadrant(from.get(i)), 1);
    }
    block.sync();
    if t < 4 {
        next.set(t, start_of(t));
    }
    block.sync();
    for point in own_indices().map(|i| from.get(i)) {
        to.set(next.atomic_add(quadrant(point), 1), point);
    }
    // A child grid sees only the writes that its launching thread can see. After this barrier, those
    // are the whole block's.
    block.sync();

    if t == 0 {
        let children = used.atomic_add(0, 4);
        for q in 0..4 {
            let corner = [left + side * (q % 2) as f32, bottom + side * (q / 2) as f32];
            let start = start_of(q);
            let len = counts.get(q);
            nodes.set(children + q, Node { corner, side, start, len, children: NONE });
        }
        // One grid of four blocks is one pending launch, where four grids of one block would be four.
        let arguments = (children, level + 1, levels, points, spare, nodes, used);
        // SAFETY: the host keeps the buffers until the whole tree has ended, and this block is done
        // with its points.
        let launched = unsafe { build().launch(LaunchConfig::new(4, THREADS), arguments) };
        nodes.set(index, Node { children: launched.map_or(REFUSED, |()| children), ..node });
    }
}
