//! Volume rendering by ray marching. The kernel here is the plain one, and `tuned.rs` has a faster one
//! that draws the same picture.
#![no_std]

pub mod tuned;

use ray_marching::{Light, OPAQUE, Scene};
use simt::ViewMut2d;
use simt::prelude::*;
use simt::texture::{Texture, Volume};

/// Each thread follows one pixel's ray through the volume.
///
/// `transfer` is the *transfer function*: one row of texels that gives each level a colour and an
/// opacity. The texture unit interpolates in both textures, so a step is two fetches and a blend.
#[kernel]
pub fn march(
    volume: Texture<u8, Volume>,
    transfer: Texture<[f32; 4]>,
    scene: Scene,
    pixels: ViewMut2d<[u8; 4]>,
) {
    let pixel = thread::index_2d();
    if !pixels.contains(pixel) {
        return;
    }
    let ray = scene.ray(pixel);
    let mut light = Light::splat(0.0);
    for step in 0..ray.samples {
        let place = ray.at(step as f32);
        let level = volume.sample(place.x, place.y, place.z);
        light = scene.blend(light, transfer.sample(scene.transfer_place(level), 0.5));
        if light.w > OPAQUE {
            break;
        }
    }
    pixels.set(pixel, scene.pixel(light));
}
