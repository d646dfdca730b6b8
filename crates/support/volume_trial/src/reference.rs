//! A ray marcher on the host, in `f64`, that also works out how far a GPU may be from it.
//!
//! A texture unit's weights have 8 bits, so each sample is in doubt by a share of the contrast around
//! it. Those doubts are carried through the transfer function and the blend, and so each pixel has a
//! tolerance of its own.

use std::array::from_fn;
use std::path::Path;

use anyhow::{Result, ensure};
use harness::Report;
use harness::texture::Filter;
use picture::ColourPicture;
use ray_marching::{BACKGROUND, OPAQUE, Scene};
use rayon::prelude::*;

use crate::{Transfer, Volume};

/// The step between two of the hardware's weights.
const WEIGHT_STEP: f64 = 1.0 / 256.0;

/// What rounding to `f32` can add to a distance in the scene.
const DISTANCE_ERROR: f64 = 1e-5;

/// A value, and how far from it the device's may be.
#[derive(Clone, Copy, Debug)]
pub struct Estimate<T> {
    /// What exact arithmetic gives.
    pub value: T,
    /// The most by which it, or any of its channels, may differ.
    pub doubt: f64,
}

/// What gives a step its colour.
pub trait Shading: Sync {
    /// The premultiplied colour of a step, from the places along the transfer function of the sample
    /// before it and of its own.
    fn colour(&self, front: Estimate<f64>, back: Estimate<f64>) -> Estimate<[f64; 4]>;
}

impl Shading for Transfer {
    fn colour(&self, _front: Estimate<f64>, own: Estimate<f64>) -> Estimate<[f64; 4]> {
        let doubt = own.doubt + WEIGHT_STEP / Self::TEXELS as f64;
        let slope = self.slope(own.value - doubt, own.value + doubt);
        Estimate { value: self.at(own.value), doubt: slope * doubt }
    }
}

/// All that decides a frame.
pub struct Marcher<'a> {
    /// The voxels.
    pub volume: &'a Volume,
    /// How they are sampled.
    pub filter: Filter,
    /// How samples are coloured.
    pub shading: &'a dyn Shading,
    /// The camera and the controls.
    pub scene: Scene,
}

impl Marcher<'_> {
    /// Checks every pixel of a frame whose rows have `width` of them.
    pub fn check(&self, report: &mut Report, name: &str, pixels: &[[u8; 4]], width: usize) {
        let verdict = |(index, &pixel)| self.judge([index % width, index / width], pixel);
        report.check_all(name, pixels.par_iter().enumerate().map(verdict).collect::<Vec<_>>());
    }

    /// Says what is wrong with the pixel in this column and row, if anything is.
    pub fn judge(&self, place: [usize; 2], pixel: [u8; 4]) -> Result<(), String> {
        let Estimate { value: light, doubt } = self.light(place);
        let brightness = f64::from(self.scene.brightness);
        let seen = |channel: usize| match BACKGROUND.get(channel) {
            Some(&behind) => brightness * light[channel] + (1.0 - light[3]) * f64::from(behind),
            None => light[3],
        };
        let expected: [f64; 4] = from_fn(|channel| 255.0 * seen(channel).min(1.0));
        let tolerance = 1.0 + 255.0 * doubt * brightness.max(1.0);
        if (0..4).all(|channel| (f64::from(pixel[channel]) - expected[channel]).abs() <= tolerance)
        {
            return Ok(());
        }
        Err(format!("at {place:?} is {pixel:?}, not within {tolerance:.1} of {expected:.1?}"))
    }

    fn light(&self, [column, row]: [usize; 2]) -> Estimate<[f64; 4]> {
        let scene = &self.scene;
        let [eye, corner, across, down, extent] =
            [scene.eye, scene.corner, scene.across, scene.down, scene.extent]
                .map(|vector| vector.to_array().map(f64::from));
        let aim: [f64; 3] =
            from_fn(|i| corner[i] + column as f64 * across[i] + row as f64 * down[i]);
        let length = aim.iter().map(|part| part * part).sum::<f64>().sqrt();
        let direction = aim.map(|part| part / length);
        let step = f64::from(scene.step);
        let (near, far) = clip(eye, direction, extent);

        // A ray that runs nearly along the face where it enters has its samples moved the most.
        let grown = extent.map(|half| half + DISTANCE_ERROR);
        let (earliest, latest) = clip(eye, direction, grown);
        let shift = near - earliest + DISTANCE_ERROR;
        let slack = shift + latest - far;
        let fewest = ((far - near - slack) / step).round() as usize;
        let most = ((far - near + slack) / step).round() as usize;

        let mut beam = Beam::default();
        let mut front = None;
        for sample in 0..if latest > earliest { most } else { 0 } {
            let distance = near + (sample as f64 + 0.5) * step;
            let point = from_fn(|i| (eye[i] + distance * direction[i]) / (2.0 * extent[i]) + 0.5);
            let back = self.transfer_place(point, extent.map(|half| shift / (2.0 * half)));
            let colour = self.shading.colour(front.replace(back).unwrap_or(back), back);
            beam.add(colour, scene.opacity.into(), sample >= fewest);
            if beam.has_surely_ended() {
                break;
            }
        }
        beam.estimate()
    }

    /// Where the level at these texture coordinates lies along the transfer function.
    fn transfer_place(&self, point: [f64; 3], error: [f64; 3]) -> Estimate<f64> {
        let size = self.volume.size();
        let place = from_fn(|axis| point[axis] * size[axis] as f64);
        let error = from_fn(|axis| error[axis] * size[axis] as f64);
        let level = match self.filter {
            Filter::Nearest => nearest(self.volume, place, error),
            Filter::Linear => trilinear(self.volume, place, error),
        };
        let scale = f64::from(self.scene.transfer_scale);
        Estimate {
            value: (level.value / 255.0 - f64::from(self.scene.transfer_offset)) * scale,
            doubt: (level.doubt / 255.0 + WEIGHT_STEP * WEIGHT_STEP) * scale,
        }
    }
}

/// The light that a ray has gathered.
#[derive(Default)]
struct Beam {
    light: [f64; 4],
    colour_doubt: f64,
    opacity_doubt: f64,
    /// What the steps add that the device may or may not have taken.
    optional: f64,
}

impl Beam {
    fn add(&mut self, colour: Estimate<[f64; 4]>, opacity: f64, may_be_outside: bool) {
        let share = (1.0 - self.light[3]) * opacity;
        let share_doubt = self.opacity_doubt * opacity;
        if may_be_outside || self.light[3] + self.opacity_doubt > OPAQUE.into() {
            self.optional += share * colour.value[3];
        }
        let own_doubt = (share + share_doubt) * colour.doubt;
        // An error in the opacity so far changes how much of this step shows, and is itself hidden.
        self.colour_doubt += own_doubt + share_doubt * colour.value[3];
        self.opacity_doubt += own_doubt - share_doubt * colour.value[3];
        for (sum, channel) in self.light.iter_mut().zip(colour.value) {
            *sum += share * channel;
        }
    }

    fn has_surely_ended(&self) -> bool {
        self.light[3] - self.opacity_doubt > OPAQUE.into()
    }

    fn estimate(&self) -> Estimate<[f64; 4]> {
        Estimate { value: self.light, doubt: self.colour_doubt + self.optional }
    }
}

/// The distances at which a ray enters and leaves a box. If it misses, the second is the smaller.
fn clip(eye: [f64; 3], direction: [f64; 3], extent: [f64; 3]) -> (f64, f64) {
    let mut near = 0.0f64;
    let mut far = f64::MAX;
    for axis in 0..3 {
        let ahead = extent[axis].copysign(direction[axis]);
        near = near.max((-ahead - eye[axis]) / direction[axis]);
        far = far.min((ahead - eye[axis]) / direction[axis]);
    }
    (near, far)
}

/// The voxel that a place lies in. Close to a boundary, the device may read the neighbour.
fn nearest(volume: &Volume, place: [f64; 3], error: [f64; 3]) -> Estimate<f64> {
    let own = volume.voxel(place.map(|at| at.floor() as isize));
    let candidate = |corner: usize| {
        let shift = |axis: usize| (error[axis] + WEIGHT_STEP) * [-1.0, 1.0][corner >> axis & 1];
        volume.voxel(from_fn(|axis| (place[axis] + shift(axis)).floor() as isize))
    };
    let doubt = (0..8).map(|corner| candidate(corner).abs_diff(own)).max().unwrap_or_default();
    Estimate { value: own.into(), doubt: doubt.into() }
}

/// The blend of the eight voxels around a place.
fn trilinear(volume: &Volume, place: [f64; 3], error: [f64; 3]) -> Estimate<f64> {
    let first = place.map(|at| (at - 0.5).floor());
    let [x, y, z] = first.map(|at| at as isize);
    let mut corners = [0; 8];
    for (corner, level) in (0..).zip(&mut corners) {
        *level = volume.voxel([x + corner % 2, y + corner / 2 % 2, z + corner / 4]);
    }
    let contrast = corners.iter().max().unwrap_or(&0) - corners.iter().min().unwrap_or(&0);

    let mut levels = corners.map(f64::from);
    for axis in (0..3).rev() {
        let share = place[axis] - 0.5 - first[axis];
        for low in 0..1 << axis {
            levels[low] += share * (levels[low + (1 << axis)] - levels[low]);
        }
    }
    let moved = 2.0 * WEIGHT_STEP + error.iter().sum::<f64>();
    Estimate { value: levels[0], doubt: moved * f64::from(contrast) }
}

/// Opens the picture that `--file` names.
pub fn open_stored(path: &Path) -> Result<ColourPicture> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        extension != "jpg" && extension != "jpeg",
        "a JPEG has lost too much for --file\n  fix: have --output write a PNG, PPM or BMP file"
    );
    ColourPicture::open("--file", path)
}

/// Checks that each pixel's red, green and blue are within 5 levels of a stored picture's.
pub fn check_stored(report: &mut Report, pixels: &[[u8; 4]], stored: &ColourPicture) {
    let colours =
        Vec::from_iter(pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]));
    let stored = stored.rgb();
    report.check_each_close("matches --file", &colours, |i| (stored[i].into(), 5.0));
}

#[cfg(test)]
mod tests {
    use simt::vector::{Vec3, Vec4};

    use super::*;
    use crate::{Controls, Palette};

    /// The tolerances are worst cases. They must still be too tight for the mistakes that a kernel can make.
    #[test]
    fn a_slightly_wrong_frame_fails() {
        let volume = Volume::molecule([64; 3]);
        let scene = Controls::DEFAULT.scene(&volume, [0.5, 0.3, 3.0], [16, 16]);
        let shading = &Palette::Shells.transfer();
        let marcher = |scene| Marcher { volume: &volume, filter: Filter::Linear, shading, scene };
        let failures = |drawn: Scene| {
            let pixel =
                |place| drawn.pixel(Vec4(marcher(drawn).light(place).value.map(|it| it as f32)));
            let places = (0..256).map(|index| [index % 16, index / 16]);
            places.filter(|&place| marcher(scene).judge(place, pixel(place)).is_err()).count()
        };
        assert_eq!(failures(scene), 0);
        let half_a_voxel = Vec3::new(1.0 / 64.0, 0.0, 0.0);
        assert!(failures(Scene { eye: scene.eye + half_a_voxel, ..scene }) > 10);
        assert!(failures(Scene { opacity: 1.2 * scene.opacity, ..scene }) > 10);
        assert!(failures(Scene { transfer_offset: 0.02, ..scene }) > 10);
    }
}
