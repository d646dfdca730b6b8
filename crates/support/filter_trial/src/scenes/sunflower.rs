//! A sunflower's head against the sky.

use std::f32::consts::{PI, TAU};

use super::brush::*;

/// Each seed is this far round from the one before, which packs them into spirals.
const GOLDEN_ANGLE: f32 = 2.399_963;
const SEEDS: f32 = 420.0;
const DISC: f32 = 0.46;
const PETALS: u32 = 21;

pub(super) fn colour(place: Place) -> Colour {
    let sky = gradient(&[0xbfe6f5, 0x4ea5e8, 0x1f62c4], 0.5 + 0.4 * place.y - 0.1 * place.x);
    let small = (place - Place::new(-1.15, -0.62)) * 2.3;
    flower(place - Place::new(0.22, 0.02)).or_else(|| flower(turn(small, 1.0))).unwrap_or(sky)
}

fn flower(place: Place) -> Option<Colour> {
    if place.length() < DISC {
        return Some(seeds(place));
    }
    let behind = || petal(turn(place, PI / PETALS as f32), 1.04, 2).map(|colour| colour * 0.84);
    petal(place, 0.94, 1).or_else(behind)
}

fn seeds(place: Place) -> Colour {
    let spacing = DISC / SEEDS.sqrt();
    let ring = place.length() / spacing;
    let distance = |seed: u32| {
        let centre = Place::new(spacing * (seed as f32).sqrt(), 0.0);
        (place - turn(centre, seed as f32 * GOLDEN_ANGLE % TAU)).length() / spacing
    };
    let nearby = (ring - 1.0).max(0.0).powi(2) as u32..=(ring + 1.0).powi(2) as u32;
    let nearest = nearby.map(distance).fold(1.0, f32::min);
    let husk = gradient(&[0x9bb52e, 0xb07a1e, 0x8a4516, 0xe89a1c], place.length() / DISC);
    mix(hex(0x1f0f06), husk, 1.6 * (1.0 - nearest * nearest))
}

fn petal(place: Place, length: f32, seed: u32) -> Option<Colour> {
    let (local, number) = fold(place, PETALS);
    let own = |what: u32| chance([number, 0.0], 2 * seed + what);
    let along = (local.x - DISC) / (length - 0.1 * own(0) - DISC);
    let half_width = 0.1 * (PI * (0.22 + 0.78 * along.min(1.0))).sin().max(0.0).powf(0.7);
    let across = (local.y - 0.06 * (own(1) - 0.5) * along * along) / half_width;
    let light = 0.97 + 0.05 * (9.0 * across).cos() - 0.14 * across.powi(4) + 0.04 * across;
    (across.abs() < 1.0).then(|| gradient(&[0xd9600a, 0xffb312, 0xffd429, 0xffe45c], along) * light)
}
