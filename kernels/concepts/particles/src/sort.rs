//! Two ways to sort the spheres by cell. Both also give `starts`, which says where each cell's spheres
//! begin, and has one more element to end the last cell.
//!
//! The *counting sort* is [`count_cells`], [`add_up`] and [`scatter`].
//! The *radix sort* is [`label_cells`], [`sort_by_cell`], [`gather`] and [`find_starts`].

use simt::prelude::*;
use simt_algorithms::Sum;

use crate::{Spheres, SpheresMut, World};

simt_algorithms::declare! {
    /// Turns the cells' counts into their starts.
    pub add_up: Scan<Sum<u32>>;
    /// Sorts the spheres' indices by their cells.
    pub sort_by_cell: RadixSortPairs<u32, u32>;
}

/// Counts each cell's spheres in `counts`, which starts at zero.
///
/// An atomic addition gives back the count before it. That is the sphere's rank within its cell.
#[kernel]
pub fn count_cells(
    places: View<Vec4<f32>>,
    world: World,
    counts: ViewMut<u32>,
    ranks: ViewMut<u32>,
) {
    let i = thread::index_1d();
    if i < places.len() {
        let cell = world.number(world.cell_at(places.get(i).truncate()));
        ranks.set(i, counts.atomic_add(cell, 1));
    }
}

/// Moves each sphere to its cell's start plus its rank.
///
/// The spheres are still in the order of the step before, and few have changed cell since. So
/// neighbouring threads write to neighbouring places, and the stores coalesce.
#[kernel]
pub fn scatter(
    spheres: Spheres,
    world: World,
    starts: View<u32>,
    ranks: View<u32>,
    sorted: SpheresMut,
) {
    let i = thread::index_1d();
    if i < ranks.len() {
        let place = spheres.places.get(i);
        let velocity = spheres.velocities.get(i);
        let rank = ranks.get(i);
        let to = starts.get(world.number(world.cell_at(place.truncate()))) + rank;
        sorted.places.set(to, place);
        sorted.velocities.set(to, velocity);
    }
}

/// Writes the pairs for the radix sort: each sphere's cell and its index.
#[kernel]
pub fn label_cells(
    places: View<Vec4<f32>>,
    world: World,
    cells: ViewMut<u32>,
    order: ViewMut<u32>,
) {
    let i = thread::index_1d();
    if i < places.len() {
        cells.set(i, world.number(world.cell_at(places.get(i).truncate())));
        order.set(i, i as u32);
    }
}

/// Copies the spheres in the order of their sorted indices.
#[kernel]
pub fn gather(spheres: Spheres, order: View<u32>, sorted: SpheresMut) {
    let i = thread::index_1d();
    if i < order.len() {
        let from = order.get(i);
        sorted.places.set(i, spheres.places.get(from));
        sorted.velocities.set(i, spheres.velocities.get(from));
    }
}

/// Each thread finds one cell's start, by a binary search in the sorted `cells`.
#[kernel]
pub fn find_starts(cells: View<u32>, starts: ViewMut<u32>) {
    let cell = thread::index_1d();
    if cell < starts.len() {
        let mut low = 0;
        let mut high = cells.len() as u32;
        while low < high {
            let middle = low.midpoint(high);
            if cells.get(middle) < cell as u32 { low = middle + 1 } else { high = middle }
        }
        starts.set(cell, low);
    }
}
