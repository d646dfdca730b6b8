//! A box blur in two passes, which read through a texture and write through a surface.
#![no_std]

use simt::prelude::*;
use simt::texture::{Surface, Texture};

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// How many texels of a line one thread writes. Longer runs read less, and leave fewer threads.
pub const RUN: usize = 16;

/// Blurs along rows. The grid's x counts runs, and its y counts rows.
#[kernel]
pub fn blur_rows(from: Texture<Rgba>, to: Surface<Rgba>, radius: u32) {
    let [run, y] = thread::index_2d();
    let [width, height] = to.size();
    if y < height {
        let read = |x: i32| from.sample(x as f32 + 0.5, y as f32 + 0.5);
        slide_box(run, width, radius, read, |x, mean| to.set(x, y, mean));
    }
}

/// Blurs along columns. The grid's x counts columns, and its y counts runs.
#[kernel]
pub fn blur_columns(from: Texture<Rgba>, to: Surface<Rgba>, radius: u32) {
    let [x, run] = thread::index_2d();
    let [width, height] = to.size();
    if x < width {
        let read = |y: i32| from.sample(x as f32 + 0.5, y as f32 + 0.5);
        slide_box(run, height, radius, read, |y, mean| to.set(x, y, mean));
    }
}

/// Moves the box along one run of a line. Each step adds the texel that enters it and takes away the
/// one that leaves. Reads past the line's ends need no test, since the texture clamps them.
fn slide_box(
    run: u32,
    length: u32,
    radius: u32,
    read: impl Fn(i32) -> [f32; 4],
    write: impl Fn(u32, Rgba),
) {
    // A texture gives bytes as floats from 0 to 1. Sums of whole numbers do not drift.
    let bytes = |place: i32| read(place).map(|level| (255.0 * level + 0.5) as u32);
    let side = 2 * radius + 1;
    let reach = radius as i32;
    let start = run * RUN as u32;
    if start >= length {
        return;
    }

    let mut sum = [0; 4];
    for place in start as i32 - reach..start as i32 + reach {
        sum = each_channel(sum, bytes(place), |sum, entering| sum + entering);
    }
    for place in start..length.min(start + RUN as u32) {
        sum = each_channel(sum, bytes(place as i32 + reach), |sum, entering| sum + entering);
        write(place, sum.map(|sum| ((sum + radius) / side) as u8));
        sum = each_channel(sum, bytes(place as i32 - reach), |sum, leaving| sum - leaving);
    }
}

fn each_channel(a: [u32; 4], b: [u32; 4], combine: impl Fn(u32, u32) -> u32) -> [u32; 4] {
    core::array::from_fn(|channel| combine(a[channel], b[channel]))
}
