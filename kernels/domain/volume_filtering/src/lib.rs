//! A 3 × 3 × 3 filter that writes a 3D surface, and ray marchers to look at the result.
#![no_std]

pub mod preintegration;

use ray_marching::{Light, OPAQUE, Scene};
use simt::ViewMut2d;
use simt::math::fma;
use simt::prelude::*;
use simt::texture::{Layers, Surface, Texture, Volume};

simt::constant! {
    /// The filter, with x running fastest. All threads read the same weight at the same time, which is
    /// what constant memory is best at.
    pub static WEIGHTS: [f32; 27];
}

/// The block of [`filter`].
pub const FILTER_BLOCK: [u32; 3] = [16, 4, 2];

/// Each thread filters one voxel. `source` counts in texels, and clamps, so no edge needs a test.
///
/// A texture's cache does not notice writes, so `target` is another array.
#[kernel]
pub fn filter(source: Texture<u8, Volume>, target: Surface<u8, Volume>) {
    let [x, y] = thread::index_2d();
    let z = thread::block_idx_z() * thread::block_dim_z() + thread::thread_idx_z();
    let [width, height, depth] = target.size();
    if x >= width || y >= height || z >= depth {
        return;
    }
    let mut sum = 0.0;
    unroll!(for tap in 0..27 {
        let centre = |own: u32, shift: usize| own as f32 + (shift as f32 - 0.5);
        let level = source.sample(centre(x, tap % 3), centre(y, tap / 3 % 3), centre(z, tap / 9));
        sum = fma(level, WEIGHTS.view().get(tap), sum);
    });
    target.set(x, y, z, fma(sum, 255.0, 0.5) as u8);
}

/// The volume for each half of the picture, which may be the same.
#[derive(Clone, Copy, simt::Param)]
pub struct Halves {
    /// What the left half shows.
    pub left: Texture<u8, Volume>,
    /// What the right half shows.
    pub right: Texture<u8, Volume>,
}

/// Colours each step by its own sample. A shell that is thinner than a step shows as rings.
#[kernel]
pub fn march_plain(
    volumes: Halves,
    transfers: Texture<[f32; 4], Layers>,
    palette: u32,
    scene: Scene,
    pixels: ViewMut2d<[u8; 4]>,
) {
    march(volumes, scene, pixels, |_, back| transfers.sample(back, 0.5, palette));
}

/// Colours each step by all levels from the sample before to its own, at the same cost.
#[kernel]
pub fn march_preintegrated(
    volumes: Halves,
    means: Texture<[f32; 4], Layers>,
    palette: u32,
    scene: Scene,
    pixels: ViewMut2d<[u8; 4]>,
) {
    march(volumes, scene, pixels, |front, back| means.sample(front, back, palette));
}

/// Follows this thread's ray. `colour` takes two samples' places along the transfer function.
#[inline(always)]
fn march(
    volumes: Halves,
    scene: Scene,
    pixels: ViewMut2d<[u8; 4]>,
    colour: impl Fn(f32, f32) -> [f32; 4],
) {
    let pixel @ [column, _] = thread::index_2d();
    if !pixels.contains(pixel) {
        return;
    }
    let is_left = (column as usize) < pixels.size()[0] / 2;
    let volume = if is_left { volumes.left } else { volumes.right };
    let ray = scene.ray(pixel);
    let transfer_place = |step: u32| {
        let place = ray.at(step as f32);
        scene.transfer_place(volume.sample(place.x, place.y, place.z))
    };

    let mut light = Light::splat(0.0);
    let mut front = transfer_place(0);
    for step in 0..ray.samples {
        let back = transfer_place(step);
        light = scene.blend(light, colour(front, back));
        front = back;
        if light.w > OPAQUE {
            break;
        }
    }
    pixels.set(pixel, scene.pixel(light));
}
