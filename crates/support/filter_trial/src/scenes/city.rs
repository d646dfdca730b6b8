//! A waterfront at dusk, with many small lights.

use super::brush::*;

const SHORE: f32 = -0.42;
const WINDOWS: [u32; 6] = [0xffd27a, 0xffe9b8, 0xffb347, 0xffd27a, 0x8fe3ff, 0xfff6e0];
const NEON: [u32; 4] = [0xff3d81, 0x27e8ff, 0xffd23f, 0x9d6bff];

/// A row of buildings.
struct Street {
    spacing: f32,
    tallest: f32,
    wall: u32,
    /// The share of the windows that are lit.
    lit: f32,
}

/// From the furthest to the nearest.
const STREETS: [Street; 3] = [
    Street { spacing: 0.11, tallest: 0.85, wall: 0x5a2f6e, lit: 0.12 },
    Street { spacing: 0.17, tallest: 1.15, wall: 0x2a1c4d, lit: 0.4 },
    Street { spacing: 0.23, tallest: 0.55, wall: 0x100e26, lit: 0.55 },
];

pub(super) fn colour(place: Place) -> Colour {
    let depth = SHORE - place.y;
    if depth <= 0.0 {
        return above_water(Place::new(place.x, -depth));
    }
    let phase = 26.0 / (depth + 0.16).sqrt() * 3.0 + 2.0 * (5.0 * place.x + 31.0 * depth).sin();
    let ripple = (0.004 + 0.04 * depth) * phase.sin();
    let mirrored = above_water(Place::new(place.x + ripple, 1.5 * depth + 0.4 * ripple.abs()));
    mix(mirrored, hex(0x0a1238), 0.25 + 0.6 * depth)
}

/// Here `y` is the height above the water.
fn above_water(place: Place) -> Colour {
    let mut colour = sky(place);
    for (number, street) in (0..).zip(&STREETS) {
        colour = building(street, place, 10 * number).unwrap_or(colour);
    }
    with_wheel(colour, place - Place::new(0.85, 0.44))
}

fn sky(place: Place) -> Colour {
    let dusk = gradient(&[0xffb35c, 0xf2606b, 0x8a3585, 0x2c2366, 0x0d1238], place.y / 1.4);
    let from_moon = (place - Place::new(-1.0, 1.1)).length();
    if from_moon < 0.11 {
        return hex(0xfff4d6);
    }
    dusk + hex(0xffe0b0) * (0.4 * glow(from_moon, 0.15)) + stars(place) * (place.y - 0.6).max(0.0)
}

fn building(street: &Street, place: Place, seed: u32) -> Option<Colour> {
    let along = place.x / street.spacing + 0.37 * seed as f32;
    let own = |what: u32| chance([along, 0.0], seed + what);
    let downtown =
        0.35 + 0.65 * glow(place.x - (along.rem_euclid(1.0)) * street.spacing + 0.2, 0.7);
    let height = street.tallest * downtown * (0.45 + 0.55 * own(0));
    let from_middle = (along.rem_euclid(1.0) - 0.5).abs();
    let has_mast = own(1) > 0.6 && from_middle < 0.02 && place.y < height + 0.1;
    if place.y > height || from_middle > 0.45 {
        return has_mast.then_some(hex(street.wall));
    }
    if own(2) > 0.55 && street.lit > 0.2 && place.y > height - 0.014 {
        return Some(pick(&NEON, own(3)));
    }

    let window = [7.0 * along, 5.5 * place.y / street.spacing];
    let is_glass = window.iter().all(|at| (at.rem_euclid(1.0) - 0.5).abs() < 0.3);
    let is_lit = is_glass && from_middle < 0.36 && chance(window, seed + 4) < street.lit;
    Some(if is_lit { pick(&WINDOWS, chance(window, seed + 5)) } else { hex(street.wall) })
}

/// A Ferris wheel, whose hub is at (0, 0).
fn with_wheel(behind: Colour, place: Place) -> Colour {
    const RADIUS: f32 = 0.36;
    let (spoke, number) = fold(place, 16);
    let lamp = pick(&NEON, number % 4.0 / 4.0);
    let from_lamp = (spoke - Place::new(RADIUS, 0.0)).length();
    let is_rim = [RADIUS, 0.7 * RADIUS].iter().any(|ring| (place.length() - ring).abs() < 0.005);
    let is_leg = place.y < 0.0 && (place.x.abs() + 0.35 * place.y).abs() < 0.008;
    if is_rim || is_leg {
        return hex(0xf4ecff);
    }
    if spoke.x < RADIUS && spoke.y.abs() < 0.004 {
        return lamp;
    }
    behind + lamp * (2.5 * glow(from_lamp, 0.028).powi(2))
}
