//! The default pictures. Their sizes differ, which no layered texture would allow.

use std::f32::consts::{PI, TAU};

use picture::{ColourPicture, Rgba};

/// A landscape, a flower and a carpet, each about `side` pixels wide.
pub(crate) fn generate(side: usize) -> Vec<ColourPicture> {
    let power_of_three = 3usize.pow(side.ilog(3));
    vec![ColourPicture::test_scene([side, side - 1]), flower(side), carpet(power_of_three)]
}

/// Rings of petals, each smaller and paler than the one behind it.
fn flower(side: usize) -> ColourPicture {
    ColourPicture::from_fn([side; 2], |x, y| {
        let [x, y] = [x, y].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
        let (radius, angle) = (x.hypot(y), y.atan2(x));
        for ring in 0..7 {
            let depth = ring as f32 / 6.0;
            let petal = (6.0 * angle + PI / 2.0 * ring as f32).cos().abs();
            let tip = (0.14 + 0.82 * depth) * (0.72 + 0.28 * petal.sqrt());
            if radius < tip {
                let light = 0.35 + 0.65 * (radius / tip).powi(3);
                return opaque(
                    [1.0, 0.9 - 0.72 * depth, 0.15 + 0.35 * depth * depth].map(|it| it * light),
                );
            }
        }
        opaque([0.02, 0.16 + 0.05 * y, 0.14])
    })
}

/// Sierpiński's carpet, with a colour for each size of hole.
fn carpet(side: usize) -> ColourPicture {
    ColourPicture::from_fn([side; 2], |x, y| {
        let is_hole = |&digit: &u32| [x, y].map(|at| at / 3usize.pow(digit) % 3) == [1, 1];
        let Some(digit) = (0..side.ilog(3)).rev().find(is_hole) else {
            return opaque([0.03, 0.05, 0.16]);
        };
        opaque(
            [0.0, 0.2, 0.35]
                .map(|phase| 0.55 + 0.45 * (TAU * (0.55 + 0.11 * digit as f32 + phase)).cos()),
        )
    })
}

fn opaque(colour: [f32; 3]) -> Rgba {
    let [red, green, blue] = colour.map(|channel| (255.0 * channel).round() as u8);
    [red, green, blue, u8::MAX]
}
