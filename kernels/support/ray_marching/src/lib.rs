//! What the volume renderers' kernels share: a ray for each pixel, and the light that it gathers.
//!
//! The volume is a box around the origin. A ray crosses it in equal steps, front to back, and takes a
//! sample in the middle of each.
#![no_std]

use simt::math::{fma, round};
use simt::vector::{Vec3, Vec4};

/// A ray that is more opaque than this ends, since little behind it would show.
pub const OPAQUE: f32 = 0.95;

/// The red, green and blue behind the volume.
pub const BACKGROUND: [f32; 3] = [0.02, 0.025, 0.06];

/// The block of a launch. A warp is then a patch of 8 × 4 rays, which read neighbouring voxels.
pub const TILE: [u32; 2] = [8, 16];

/// Where the volume is seen from, and how it is shaded.
#[derive(Clone, Copy, Debug, PartialEq, simt::Element)]
#[repr(C)]
pub struct Scene {
    /// Where all rays start.
    pub eye: Vec3<f32>,
    /// The direction of the top left pixel's ray, of any length.
    pub corner: Vec3<f32>,
    /// What each column adds to that direction.
    pub across: Vec3<f32>,
    /// What each row adds to it.
    pub down: Vec3<f32>,
    /// Half of each side of the volume's box.
    pub extent: Vec3<f32>,
    /// The distance between two samples.
    pub step: f32,
    /// How much of the light one step stops where the transfer function is opaque, from 0 to 1.
    pub opacity: f32,
    /// A factor for the light that is gathered.
    pub brightness: f32,
    /// The level that lies at the start of the transfer function.
    pub transfer_offset: f32,
    /// How fast levels move along the transfer function. It is positive.
    pub transfer_scale: f32,
}

/// The part of a ray that is in the volume, in texture coordinates, which run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    first: Vec3<f32>,
    step: Vec3<f32>,
    /// How many samples it has. It is 0 for a ray that misses.
    pub samples: u32,
}

/// Red, green and blue, each premultiplied by the opacity, and then that opacity.
pub type Light = Vec4<f32>;

impl Scene {
    /// The ray of one pixel, clipped by the *slab method*: it is in the box while it is between all
    /// three pairs of faces.
    #[inline(always)]
    pub fn ray(&self, [column, row]: [u32; 2]) -> Ray {
        let in_row = self.down.mul_add(row as f32, self.corner);
        let direction = self.across.mul_add(column as f32, in_row).normalize();

        let inverse = Vec3::splat(1.0) / direction;
        let low = (-self.extent - self.eye) * inverse;
        let high = (self.extent - self.eye) * inverse;
        let entries = low.zip_with(high, f32::min);
        let exits = low.zip_with(high, f32::max);
        let near = entries.x.max(entries.y).max(entries.z).max(0.0);
        let far = exits.x.min(exits.y).min(exits.z);

        let scale = Vec3::splat(0.5) / self.extent;
        let first = direction.mul_add(near + 0.5 * self.step, self.eye);
        Ray {
            first: first * scale + Vec3::splat(0.5),
            step: direction * scale * self.step,
            samples: round((far - near) / self.step) as u32,
        }
    }

    /// Where a voxel's level lies along the transfer function, which runs from 0 to 1.
    #[inline(always)]
    pub fn transfer_place(&self, level: f32) -> f32 {
        (level - self.transfer_offset) * self.transfer_scale
    }

    /// The light so far, with one step through a medium of this `colour` behind it.
    #[inline(always)]
    pub fn blend(&self, light: Light, colour: [f32; 4]) -> Light {
        let share = fma(-light.w, self.opacity, self.opacity);
        Vec4(colour).mul_add(share, light)
    }

    /// The light over the background, as bytes. The last is the volume's opacity.
    #[inline(always)]
    pub fn pixel(&self, light: Light) -> [u8; 4] {
        let behind = Vec3::from(BACKGROUND) * (1.0 - light.w);
        let seen = light.truncate().mul_add(self.brightness, behind).extend(light.w);
        let byte = |channel: f32| fma(channel, 255.0, 0.5) as u8;
        [byte(seen.x), byte(seen.y), byte(seen.z), byte(seen.w)]
    }
}

impl Ray {
    /// The place that is this many steps behind the first sample.
    #[inline(always)]
    pub fn at(&self, steps: f32) -> Vec3<f32> {
        self.step.mul_add(steps, self.first)
    }
}
