//! A made-up landscape, for samples that need something like a photograph.

use std::array::from_fn;

use crate::ColourPicture;
use crate::colour::to_byte;

/// Red, green and blue, each from 0 to 1.
type Colour = [f32; 3];

/// The shortest wavelength of any detail, in pixels. Finer detail would not survive resampling.
const FINEST: f32 = 4.0;

/// The width of an outline's blur, in pixels.
const SOFTNESS: f32 = 2.0;

/// A hot-air balloon: its centre and its radius as shares of the picture, and its stripes' colours.
struct Balloon {
    centre: [f32; 2],
    radius: f32,
    stripes: [Colour; 2],
}

const BALLOONS: [Balloon; 3] = [
    Balloon { centre: [0.84, 0.36], radius: 0.045, stripes: [[0.1, 0.6, 0.3], [0.95, 0.95, 0.9]] },
    Balloon { centre: [0.62, 0.19], radius: 0.075, stripes: [[0.15, 0.2, 0.7], [0.95, 0.5, 0.1]] },
    Balloon {
        centre: [0.27, 0.31],
        radius: 0.140,
        stripes: [[0.85, 0.1, 0.12], [0.98, 0.8, 0.15]],
    },
];

const PETALS: [Colour; 4] =
    [[0.9, 0.15, 0.1], [0.98, 0.85, 0.2], [0.95, 0.95, 0.95], [0.55, 0.3, 0.85]];

/// Balloons over mountains and a meadow, with smooth shades, outlines, and some texture everywhere.
///
/// It has a colour at every real position, inside the picture and beyond it, and that changes
/// smoothly. So two views that differ by a known shift or flow can both be drawn exactly.
///
/// ```
/// let scene = picture::Scene::new([64, 48]);
/// let still = scene.warped(|place| place);
/// let moved_right = scene.warped(|[x, y]| [x - 3.0, y]);
/// assert_eq!(moved_right.pixel(13, 40), still.pixel(10, 40));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    size: [usize; 2],
    width: f32,
    height: f32,
}

impl Scene {
    /// The scene, laid out to fill a picture of this width and height.
    pub fn new(size @ [width, height]: [usize; 2]) -> Self {
        Self { size, width: width as f32, height: height as f32 }
    }

    /// The picture whose pixel in column `x` of row `y` shows the place `source([x, y])`.
    pub fn warped(&self, source: impl Fn([f32; 2]) -> [f32; 2] + Sync) -> ColourPicture {
        ColourPicture::from_fn(self.size, |x, y| {
            let [r, g, b] = self.colour(source([x as f32, y as f32])).map(to_byte);
            [r, g, b, u8::MAX]
        })
    }

    /// Red, green and blue from 0 to 1, at a place in pixels. Pixels' centres are at whole numbers.
    pub fn colour(&self, place @ [x, y]: [f32; 2]) -> [f32; 3] {
        let ridge = self.height * (0.52 + 0.2 * self.fractal([x, 0.0], 0.4, 1));
        let treeline = self.height * (0.68 + 0.08 * self.fractal([x, 0.0], 0.6, 2));
        let field = self.height * (0.77 + 0.04 * noise([x / self.height, 0.0], 3));

        let mut colour = self.sky(place);
        colour = paint(colour, y - ridge, || self.mountain(place));
        colour = paint(colour, y - treeline, || self.forest(place));
        colour = paint(colour, y - field, || self.meadow(place));
        for balloon in &BALLOONS {
            colour = self.with_balloon(colour, balloon, place);
        }

        // Grain gives even the sky something by which to tell one place from the next.
        let grain = 0.025 * noise([x / FINEST, y / FINEST], 4);
        colour.map(|level| (level + grain).clamp(0.0, 1.0))
    }

    fn sky(&self, place @ [x, y]: [f32; 2]) -> Colour {
        let clear = mix([0.2, 0.42, 0.82], [0.85, 0.82, 0.78], y / (0.65 * self.height));
        let cloud = step(0.0, 0.6, self.fractal([x, 2.5 * y], 0.45, 5));
        let white = shade([0.95, 0.94, 0.95], 1.0 + 0.1 * self.fractal(place, 0.1, 6));
        mix(clear, white, cloud)
    }

    fn mountain(&self, [x, y]: [f32; 2]) -> Colour {
        let relief = self.fractal([1.6 * x + 0.5 * y, y], 0.12, 7);
        let snow = 1.0 - step(0.49, 0.53, y / self.height + 0.1 * relief);
        shade(mix([0.4, 0.39, 0.47], [0.85, 0.87, 0.93], snow), 1.0 + 0.4 * relief)
    }

    fn forest(&self, place: [f32; 2]) -> Colour {
        let autumn = step(0.0, 0.6, self.fractal(place, 0.12, 8));
        let leaves = mix([0.1, 0.27, 0.15], [0.52, 0.33, 0.1], autumn);
        shade(leaves, 1.0 + 0.7 * self.fractal(place, 0.025, 9))
    }

    fn meadow(&self, place @ [x, y]: [f32; 2]) -> Colour {
        let dryness = 0.5 + self.fractal([x, 3.0 * y], 0.3, 10);
        let blades = self.fractal([x, 0.3 * y], 0.015, 11);
        let grass = shade(mix([0.25, 0.48, 0.14], [0.6, 0.62, 0.22], dryness), 1.0 + 0.35 * blades);

        // Each square of a grid has one flower, which stays inside it.
        let side = (0.04 * self.height).max(3.0 * FINEST);
        let cell = place.map(|at| (at / side).floor());
        let random = |seed| lattice(cell[0] as i32, cell[1] as i32, seed);
        let right = x - side * (cell[0] + 0.5 + 0.22 * random(12));
        let down = y - side * (cell[1] + 0.5 + 0.22 * random(13));
        let radius = side * (0.11 + 0.07 * random(14));
        let petal = PETALS[(2.0 + 1.99 * random(15)) as usize];
        paint(grass, radius - right.hypot(down), || petal)
    }

    fn with_balloon(&self, behind: Colour, balloon: &Balloon, [x, y]: [f32; 2]) -> Colour {
        let radius = balloon.radius * self.width.min(self.height);
        let right = x - balloon.centre[0] * self.width;
        let down = y - balloon.centre[1] * self.height;
        if right.abs() > radius + SOFTNESS {
            return behind;
        }

        let in_basket = 0.11 * radius - right.abs().max((down - 1.5 * radius).abs());
        let behind = paint(behind, in_basket, || [0.35, 0.2, 0.1]);

        // The envelope is a ball whose lower half is drawn out and narrowed.
        let lower = down.clamp(0.0, 1.4 * radius) / radius;
        let across = right * (1.0 + 0.5 * lower * lower);
        let along = down - 0.22 * lower * radius;
        paint(behind, radius - across.hypot(along), || {
            let half_width = (radius * radius - along * along).max(0.1 * radius * radius).sqrt();
            let longitude = (across / half_width).clamp(-1.0, 1.0).asin();
            let blur = 5.0 * SOFTNESS / radius;
            let stripe = step(-blur, blur, (7.0 * longitude).sin());
            let light = 0.88 - 0.22 * (across + along) / radius;
            shade(mix(balloon.stripes[0], balloon.stripes[1], stripe), light)
        })
    }

    /// Fractal noise, from about -1 to 1: octaves of noise, each half as long as the last and
    /// weaker. The longest wavelength is that share of the picture's height.
    fn fractal(&self, [x, y]: [f32; 2], share: f32, seed: u32) -> f32 {
        let mut wavelength = (share * self.height).max(FINEST);
        let mut strength = 0.6;
        let mut sum = 0.0;
        for octave in 0..6 {
            sum += strength * noise([x / wavelength, y / wavelength], 16 * seed + octave);
            wavelength /= 2.0;
            strength *= 0.55;
            if wavelength < FINEST {
                break;
            }
        }
        sum
    }
}

/// Paints a shape over `behind`, at a place that is `depth` pixels inside the shape's outline.
fn paint(behind: Colour, depth: f32, shape: impl FnOnce() -> Colour) -> Colour {
    let cover = step(-SOFTNESS / 2.0, SOFTNESS / 2.0, depth);
    if cover == 0.0 { behind } else { mix(behind, shape(), cover) }
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    from_fn(|channel| blend(from[channel], to[channel], share.clamp(0.0, 1.0)))
}

fn shade(colour: Colour, light: f32) -> Colour {
    colour.map(|level| level * light)
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
fn step(low: f32, high: f32, at: f32) -> f32 {
    let share = ((at - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Value noise, from -1 to 1: random at whole coordinates, and smooth between them.
fn noise([x, y]: [f32; 2], seed: u32) -> f32 {
    let (left, top) = (x.floor(), y.floor());
    let (across, down) = (step(0.0, 1.0, x - left), step(0.0, 1.0, y - top));
    let (column, row) = (left as i32, top as i32);
    let along =
        |row| blend(lattice(column, row, seed), lattice(column.wrapping_add(1), row, seed), across);
    blend(along(row), along(row.wrapping_add(1)), down)
}

/// A number from -1 to 1 that looks random, and depends only on the arguments.
fn lattice(column: i32, row: i32, seed: u32) -> f32 {
    let mut hash = (column as u32).wrapping_mul(0x9e37_79b1)
        ^ (row as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
    hash = (hash ^ (hash >> 13)).wrapping_mul(0x297a_2d39);
    (hash >> 8) as f32 / (1 << 23) as f32 - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_no_jumps_inside_the_picture_or_beyond() {
        let scene = Scene::new([96, 64]);
        for index in 0..120 * 80 {
            // These places include the lines of the noise's and the flowers' grids.
            let (x, y) = ((index % 120 - 12) as f32, (index / 120 - 8) as f32);
            let here = scene.colour([x, y]);
            let near = scene.colour([x - 0.002, y - 0.002]);
            for (here, near) in here.into_iter().zip(near) {
                assert!((0.0..=1.0).contains(&here) && (here - near).abs() < 0.02, "({x}, {y})");
            }
        }
    }

    #[test]
    fn no_small_patch_is_flat() {
        let picture = ColourPicture::test_scene([96, 64]);
        for patch in 0..12 * 8 {
            let (left, top) = (patch % 12 * 8, patch / 12 * 8);
            let differs =
                |k: usize| picture.pixel(left + k % 8, top + k / 8) != picture.pixel(left, top);
            assert!((0..64).any(differs), "({left}, {top})");
        }
    }
}
