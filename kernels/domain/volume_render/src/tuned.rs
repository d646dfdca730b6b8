//! The same picture with *empty-space skipping*, and with several fetches in flight.
//!
//! A ray moves in leaps of eight steps. A coarse grid of *bricks* holds the highest level around each,
//! so one fetch tells whether a whole leap is transparent. If it is not, the leap's fetches do not
//! depend on each other, and so their latencies overlap.

use ray_marching::{Light, OPAQUE, Ray, Scene};
use simt::prelude::*;
use simt::texture::{Surface, Texture, Volume};
use simt::{View3d, ViewMut2d};

/// The steps of a leap.
const LEAP: usize = 8;

/// From a leap's first sample to its middle, in steps.
const HALF_LEAP: f32 = (LEAP - 1) as f32 / 2.0;

/// The block of [`find_peaks`], whose grid has a block for each brick.
pub const PEAK_THREADS: (u32, u32, u32) = (8, 4, 1);

/// The number of bricks along each side of a volume of this size.
pub fn brick_grid(size: [usize; 3]) -> [usize; 3] {
    size.map(|side| side.div_ceil(4).min(64))
}

/// How many voxels from a leap's middle its samples can read, along each axis. The filter and the
/// rounding of coordinates add one.
pub fn reach(scene: &Scene, size: [usize; 3]) -> [u32; 3] {
    let extent = scene.extent.to_array();
    core::array::from_fn(|axis| {
        let voxels = HALF_LEAP * scene.step * size[axis] as f32 / (2.0 * extent[axis]);
        simt::math::ceil(voxels.min(size[axis] as f32)) as u32 + 1
    })
}

/// A warp finds the highest level within `reach` of one brick. This runs once for a volume, since it
/// depends on neither the view nor the transfer function.
#[kernel]
pub fn find_peaks(voxels: View3d<u8>, reach: [u32; 3], peaks: Surface<u8, Volume>) {
    let brick = [thread::block_idx_x(), thread::block_idx_y(), thread::block_idx_z()];
    let span = |axis: usize| {
        let side = voxels.size()[axis] as u32;
        let bricks = peaks.size()[axis];
        let start = brick[axis] * side / bricks;
        let end = ((brick[axis] + 1) * side).div_ceil(bricks);
        start.saturating_sub(reach[axis])..side.min(end + reach[axis])
    };
    let share = |axis: usize, first: u32, threads: u32| {
        (span(axis).start + first..span(axis).end).step_by(threads as usize)
    };

    let mut peak = 0;
    for z in span(2) {
        for y in share(1, thread::thread_idx_y(), PEAK_THREADS.1) {
            for x in share(0, thread::thread_idx_x(), PEAK_THREADS.0) {
                peak = voxels.get([x, y, z]).max(peak);
            }
        }
    }
    let peak = warp::reduce(u32::from(peak), u32::max);
    if warp::lane_id() == 0 {
        peaks.set(brick[0], brick[1], brick[2], peak as u8);
    }
}

/// Each thread follows one pixel's ray. `peaks` is sampled with no filter, and the transfer function
/// is transparent from its start up to the place `clear_until`.
#[kernel]
pub fn march_in_leaps(
    volume: Texture<u8, Volume>,
    peaks: Texture<u8, Volume>,
    transfer: Texture<[f32; 4]>,
    clear_until: f32,
    scene: Scene,
    pixels: ViewMut2d<[u8; 4]>,
) {
    let pixel = thread::index_2d();
    if !pixels.contains(pixel) {
        return;
    }
    let ray = scene.ray(pixel);
    let is_visible = |level: f32| scene.transfer_place(level) > clear_until;

    let mut light = Light::splat(0.0);
    let mut next_peak = level_at(peaks, &ray, HALF_LEAP);
    let mut first = 0;
    while first < ray.samples && light.w <= OPAQUE {
        // The next leap's peak is on its way while this leap is blended.
        let peak = next_peak;
        next_peak = level_at(peaks, &ray, first as f32 + (LEAP as f32 + HALF_LEAP));

        if is_visible(peak) {
            let mut levels = [0.0; LEAP];
            let mut highest = 0.0f32;
            unroll!(for step in 0..LEAP {
                levels[step] = level_at(volume, &ray, first as f32 + step as f32);
                highest = highest.max(levels[step]);
            });
            if is_visible(highest) {
                light = blend_leap(&scene, transfer, light, levels, ray.samples - first);
            }
        }
        first += LEAP as u32;
    }
    pixels.set(pixel, scene.pixel(light));
}

/// Blends the samples of one leap, or as many as `remain` of the ray.
#[inline(always)]
fn blend_leap(
    scene: &Scene,
    transfer: Texture<[f32; 4]>,
    mut light: Light,
    levels: [f32; LEAP],
    remain: u32,
) -> Light {
    let mut colours = [[0.0; 4]; LEAP];
    unroll!(for step in 0..LEAP {
        colours[step] = transfer.sample(scene.transfer_place(levels[step]), 0.5);
    });
    unroll!(for step in 0..LEAP {
        let blended = scene.blend(light, colours[step]);
        if (step as u32) < remain && light.w <= OPAQUE {
            light = blended;
        }
    });
    light
}

#[inline(always)]
fn level_at(texture: Texture<u8, Volume>, ray: &Ray, steps: f32) -> f32 {
    let place = ray.at(steps);
    texture.sample(place.x, place.y, place.z)
}
