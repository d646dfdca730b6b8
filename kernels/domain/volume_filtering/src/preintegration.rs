//! *Pre-integration*: a table of a transfer function's mean between any two places.
//!
//! The mean is the difference of two integrals over the distance, so it takes two launches. Each
//! palette is a layer, and the grid's z picks it.

use simt::Vec4;
use simt::prelude::*;
use simt::texture::{Layers, Surface, Texture};

/// The entries along each side of both tables. They stand for the centres of that many texels.
pub const ENTRIES: u32 = 256;

/// Each thread integrates from the first entry to its own, by the trapezoid rule. A block is a row.
#[kernel]
pub fn integrate(transfers: Texture<[f32; 4], Layers>, integrals: Surface<[f32; 4], Layers>) {
    let own = thread::thread_idx_x();
    let layer = thread::block_idx_z();
    let mut sum = Vec4::splat(0.0);
    let mut before = value_at(transfers, 0, layer);
    for entry in 1..=own {
        let value = value_at(transfers, entry, layer);
        sum += (before + value) * 0.5;
        before = value;
    }
    integrals.set(own, 0, layer, sum.0);
}

/// Each thread writes the mean from one front to one back. `integrals` counts in texels.
#[kernel]
pub fn average(
    transfers: Texture<[f32; 4], Layers>,
    integrals: Texture<[f32; 4], Layers>,
    means: Surface<[f32; 4], Layers>,
) {
    let [front, back] = thread::index_2d();
    let layer = thread::block_idx_z();
    let integral = |entry: u32| Vec4(integrals.sample(entry as f32 + 0.5, 0.5, layer));
    let mean = if front == back {
        value_at(transfers, front, layer)
    } else {
        (integral(back) - integral(front)) / (back as f32 - front as f32)
    };
    means.set(front, back, layer, mean.0);
}

#[inline(always)]
fn value_at(transfers: Texture<[f32; 4], Layers>, entry: u32, layer: u32) -> Vec4<f32> {
    Vec4(transfers.sample((entry as f32 + 0.5) / ENTRIES as f32, 0.5, layer))
}
