//! The steps of Borůvka's algorithm, on the graph in which each pixel is linked to its four neighbours.
//!
//! In a round, every vertex picks its lightest edge, and the vertices that these edges connect are
//! contracted into one. A vertex is then a *segment* of the picture. The graph is a list of directed
//! edges, sorted by their sources, in two arrays: their ends and their [`Rank`]s.
#![no_std]

use simt::prelude::*;
use simt::{View2d, ViewMut2d};
use simt_algorithms::{Min, Sum};

simt_algorithms::declare! {
    pub sort_edges: RadixSortPairs<u64, Rank>;
    pub lightest_of_parallel_edges: ReduceByKey<u64, Min<Rank>>;
    pub lightest_of_each_vertex: ReduceByKey<u32, Min<Rank>>;
    pub count_roots: Scan<Sum<u32>>;
}

/// An edge's weight in the high half, and its *link* in the low half.
///
/// Link `2p` joins pixel `p` to the one on its right, and link `2p + 1` to the one below. So no two
/// links have the same rank, and ties cannot make the picked edges run in a circle.
pub type Rank = u64;

/// The ends of an edge that is to be dropped. They sort after all others.
const NOWHERE: u64 = u64::MAX;

/// How many parents a thread of [`jump`] follows in one launch.
pub const HOPS: u32 = 32;

/// An edge's source and target as one key, which sorts by the source first.
fn ends(source: u32, target: u32) -> u64 {
    u64::from(source) << 32 | u64::from(target)
}

fn source_and_target(ends: u64) -> [u32; 2] {
    [(ends >> 32) as u32, ends as u32]
}

/// Makes each pixel a vertex, with four edges. An edge weighs the squared distance of its two colours.
#[kernel]
pub fn link_neighbours(
    pixels: View2d<[u8; 4]>,
    labels: ViewMut2d<u32>,
    edge_ends: ViewMut<u64>,
    ranks: ViewMut<Rank>,
) {
    let [x, y] = thread::index_2d();
    if !pixels.contains([x, y]) {
        return;
    }
    let width = pixels.size()[0] as u32;
    let pixel = y * width + x;
    labels.set([x, y], pixel);

    let neighbours = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
    unroll!(for side in 0..4 {
        let place @ [other_x, other_y] = neighbours[side];
        let edge = 4 * pixel as usize + side;
        if pixels.contains(place) {
            let other = other_y * width + other_x;
            let link = 2 * pixel.min(other) + side as u32 % 2;
            let weight = squared_distance(pixels.get([x, y]), pixels.get(place));
            edge_ends.set(edge, ends(pixel, other));
            ranks.set(edge, u64::from(weight) << 32 | u64::from(link));
        } else {
            edge_ends.set(edge, NOWHERE);
            ranks.set(edge, 0);
        }
    });
}

#[inline(always)]
fn squared_distance(a: [u8; 4], b: [u8; 4]) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    square(0) + square(1) + square(2)
}

/// Each edge's source, which is the key that groups a vertex's edges.
#[kernel]
pub fn take_sources(edge_ends: View<u64>, sources: ViewMut<u32>) {
    for edge in thread::grid_stride(edge_ends.len()) {
        sources.set(edge, source_and_target(edge_ends.get(edge))[0]);
    }
}

/// Makes each vertex a child of the one across its lightest edge, and notes that link in `in_tree`.
///
/// Each group of vertices then has one pair that picked each other. The lower of those becomes the
/// group's *root*, its own parent, which turns the group into a tree.
#[kernel]
pub fn hook(
    lightest: View<Rank>,
    labels: View<u32>,
    width: u32,
    parents: ViewMut<u32>,
    is_root: ViewMut<u32>,
    in_tree: ViewMut<u8>,
) {
    for vertex in thread::grid_stride(lightest.len()) {
        let rank = lightest.get(vertex);
        let link = rank as u32;
        let pixel = link / 2;
        let neighbour = if link.is_multiple_of(2) { pixel + 1 } else { pixel + width };
        let [a, b] = [labels.get(pixel), labels.get(neighbour)];

        let own = vertex as u32;
        let other = if a == own { b } else { a };
        let stays = lightest.get(other) == rank && own < other;
        parents.set(vertex, if stays { own } else { other });
        is_root.set(vertex, u32::from(stays));
        if !stays {
            in_tree.set(link, 1);
        }
    }
}

/// *Pointer jumping*: each vertex's new parent is an ancestor, so every tree gets [`HOPS`] times flatter.
///
/// In a flat area of the picture a tree can be a chain of thousands, which one thread would take long to walk.
#[kernel]
pub fn jump(parents: View<u32>, ancestors: ViewMut<u32>) {
    for vertex in thread::grid_stride(parents.len()) {
        let mut ancestor = vertex as u32;
        for _ in 0..HOPS {
            let parent = parents.get(ancestor);
            if parent == ancestor {
                break;
            }
            ancestor = parent;
        }
        ancestors.set(vertex, ancestor);
    }
}

/// Gives each pixel its segment in the next level: the number of its root among all roots.
#[kernel]
pub fn relabel_pixels(roots: View<u32>, roots_before: View<u32>, labels: ViewMut<u32>) {
    for pixel in thread::grid_stride(labels.len()) {
        labels.set(pixel, roots_before.get(roots.get(labels.get(pixel))));
    }
}

/// The same for the ends of each edge. An edge inside one segment is marked to be dropped.
#[kernel]
pub fn relabel_edges(roots: View<u32>, roots_before: View<u32>, edge_ends: ViewMut<u64>) {
    for edge in thread::grid_stride(edge_ends.len()) {
        let old = source_and_target(edge_ends.get(edge));
        let [source, target] = old.map(|vertex| roots_before.get(roots.get(vertex)));
        edge_ends.set(edge, if source == target { NOWHERE } else { ends(source, target) });
    }
}
