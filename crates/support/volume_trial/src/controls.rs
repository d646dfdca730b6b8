//! What a user can change about a ray marcher's picture, by flag or by key.

use std::ops::RangeInclusive;

use harness::number;
use ray_marching::Scene;
use simt::vector::Vec3;

use crate::{Palette, Volume};

const DENSITIES: RangeInclusive<f32> = 0.0..=1.0;
const BRIGHTNESSES: RangeInclusive<f32> = 0.0..=10.0;
const OFFSETS: RangeInclusive<f32> = -1.0..=1.0;
const SCALES: RangeInclusive<f32> = 0.01..=16.0;

/// The density is the opacity of a step of this length.
const UNIT_STEP: f32 = 0.01;

/// The camera comes no further away than this, where `f32` still places a sample well within a voxel.
const FURTHEST: f32 = 16.0;

/// A ray marcher's settings. A sample flattens them into its own flags.
#[derive(clap::Args, Clone, Copy, Debug, PartialEq)]
#[command(next_help_heading = "The rays", allow_negative_numbers = true)]
pub struct Controls {
    /// The transfer function
    #[arg(long, value_enum, default_value_t = Self::DEFAULT.palette)]
    pub palette: Palette,

    /// How much light is stopped over a distance of 0.01, where the transfer function is opaque
    #[arg(long, default_value_t = Self::DEFAULT.density, value_parser = number(DENSITIES))]
    pub density: f32,

    /// A factor for the volume's light
    #[arg(long, default_value_t = Self::DEFAULT.brightness, value_parser = number(BRIGHTNESSES))]
    pub brightness: f32,

    /// The level, from 0 to 1, at the start of the transfer function
    #[arg(long, value_name = "LEVEL", default_value_t = Self::DEFAULT.transfer_offset, value_parser = number(OFFSETS))]
    pub transfer_offset: f32,

    /// How fast levels move along the transfer function
    #[arg(long, value_name = "FACTOR", default_value_t = Self::DEFAULT.transfer_scale, value_parser = number(SCALES))]
    pub transfer_scale: f32,

    /// The distance between two samples. The volume's longest side is 2
    #[arg(long, default_value_t = Self::DEFAULT.step, value_parser = number(0.001..=0.05f32))]
    pub step: f32,
}

impl Controls {
    /// What the flags give unless they are set.
    pub const DEFAULT: Self = Self {
        palette: Palette::Shells,
        density: 0.15,
        brightness: 1.3,
        transfer_offset: 0.0,
        transfer_scale: 1.0,
        step: UNIT_STEP,
    };

    /// What [`press`](Self::press) does, for a window to print.
    pub const KEYS: &str = "Drag to turn the volume, and scroll to zoom. c changes the colours.\n\
        d and D lower and raise the density, [ and ] the brightness, ; and ' the transfer function's\n\
        offset, and , and . its scale.";

    /// Applies one of the [`KEYS`](Self::KEYS), and ignores any other.
    pub fn press(&mut self, key: char) {
        let (value, change, range) = match key {
            'd' => (&mut self.density, -0.01, DENSITIES),
            'D' => (&mut self.density, 0.01, DENSITIES),
            '[' => (&mut self.brightness, -0.1, BRIGHTNESSES),
            ']' => (&mut self.brightness, 0.1, BRIGHTNESSES),
            ';' => (&mut self.transfer_offset, -0.01, OFFSETS),
            '\'' => (&mut self.transfer_offset, 0.01, OFFSETS),
            ',' => (&mut self.transfer_scale, -0.02, SCALES),
            '.' => (&mut self.transfer_scale, 0.02, SCALES),
            'c' => {
                self.palette = Palette::ALL[(self.palette as usize + 1) % Palette::ALL.len()];
                return;
            }
            _ => return,
        };
        *value = (*value + change).clamp(*range.start(), *range.end());
    }

    /// The kernels' parameter for a picture of `size`. The camera circles the volume as the viewer's
    /// does, and its view is 40° high.
    pub fn scene(
        &self,
        volume: &Volume,
        [yaw, pitch, distance]: [f32; 3],
        size: [usize; 2],
    ) -> Scene {
        let back = Vec3::new(-yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        let right = Vec3::new(yaw.cos(), 0.0, yaw.sin());
        let [width, height] = size.map(|side| side as f32);
        let pixel = 2.0 * 20.0f32.to_radians().tan() / height;
        let across = right * pixel;
        let down = right.cross(back) * pixel;
        Scene {
            eye: back * distance.min(FURTHEST),
            corner: -back - across * (width - 1.0) / 2.0 - down * (height - 1.0) / 2.0,
            across,
            down,
            extent: volume.extent().into(),
            step: self.step,
            opacity: (self.density * self.step / UNIT_STEP).min(1.0),
            brightness: self.brightness,
            transfer_offset: self.transfer_offset,
            transfer_scale: self.transfer_scale,
        }
    }
}

#[test]
fn keys_stop_at_the_flags_limits() {
    let mut controls = Controls::DEFAULT;
    "d,]".repeat(200).chars().chain(['c']).for_each(|key| controls.press(key));
    assert_eq!((controls.density, controls.transfer_scale, controls.brightness), (0.0, 0.01, 10.0));
    assert_eq!(controls.palette, Palette::Rainbow);
}
