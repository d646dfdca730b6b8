//! Pictures that are made from formulas, so that a sample needs no file.
//!
//! Each scene gives the colour at a place. The picture's middle is (0, 0), and its top is at a `y` of 1.

mod brush;
mod butterfly;
mod city;
mod marbles;
mod planet;
mod rose_window;
mod sunflower;

use brush::{Colour, Place};
use filter_pixels::colour::pack;
use picture::ColourPicture;

/// A generated picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it, and docs would lengthen --help")]
pub enum Scene {
    Balloons,
    Butterfly,
    City,
    Marbles,
    Planet,
    RoseWindow,
    Sunflower,
}

/// Each pixel is the mean of these places in it, which smooths the outlines.
const SAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];

impl Scene {
    /// The scene at this width and height.
    pub fn paint(self, size: [usize; 2]) -> ColourPicture {
        let colour: fn(Place) -> Colour = match self {
            Self::Balloons => return ColourPicture::test_scene(size),
            Self::Butterfly => butterfly::colour,
            Self::City => city::colour,
            Self::Marbles => marbles::colour,
            Self::Planet => planet::colour,
            Self::RoseWindow => rose_window::colour,
            Self::Sunflower => sunflower::colour,
        };
        let [half_width, half_height] = size.map(|side| side as f32 / 2.0);
        ColourPicture::from_fn(size, |x, y| {
            let mut sum = Colour::splat(0.0);
            for [right, down] in SAMPLES {
                let across = x as f32 + right - half_width;
                let up = half_height - y as f32 - down;
                sum += colour(Place::new(across, up) / half_height).map(|it| it.clamp(0.0, 1.0));
            }
            pack(sum * (255.0 / SAMPLES.len() as f32)).0
        })
    }
}

/// A filter that flips or shifts a picture, or mixes its channels up, must not pass.
#[test]
fn no_scene_is_symmetric_or_grey() {
    for scene in <Scene as clap::ValueEnum>::value_variants() {
        let picture = scene.paint([24, 16]);
        let mirrored = ColourPicture::from_fn([24, 16], |x, y| picture.pixel(23 - x, y));
        let flipped = ColourPicture::from_fn([24, 16], |x, y| picture.pixel(x, 15 - y));
        for other in [mirrored, flipped, crate::Original(&picture).in_grey()] {
            assert!(picture.psnr(&other) < 32.0, "{scene:?}");
        }
    }
}
