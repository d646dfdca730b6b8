//! A ringed planet, with smooth shades and fine lines.

use simt::vector::Vec3;

use super::brush::*;

type Point = Vec3<f32>;

const RADIUS: f32 = 0.6;

/// The planet's axis, and the way to the sun. Their lengths are 1, and `z` is toward the viewer.
const AXIS: Point = Point::new(0.0, 0.936, 0.352);
const SUN: Point = Point::new(-0.64, 0.48, 0.6);

const CLOUDS: [u32; 8] =
    [0x5b7fa6, 0xd9b382, 0xb5623a, 0xf5e3c0, 0xd98e4a, 0xf0d5a6, 0xa8583c, 0x7fa3bd];

pub(super) fn colour(place: Place) -> Colour {
    let mut colour = space(place);
    if let Some(normal) = facing((place - Place::new(-1.08, 0.58)) / 0.1) {
        colour = hex(0xcfe3ee) * daylight(normal);
    }

    let tilted = turn(place, -0.32);
    let globe = facing(tilted / RADIUS);
    if let Some(normal) = globe {
        colour = clouds(normal);
    }
    let on_rings = tilted.extend(-tilted.y * AXIS.y / AXIS.z);
    if globe.is_some_and(|normal| normal.z * RADIUS > on_rings.z) {
        return colour;
    }
    let sunward = on_rings.dot(SUN);
    let is_shaded = sunward < 0.0 && (on_rings - SUN * sunward).length() < RADIUS;
    let ice = gradient(&[0x9c7b62, 0xf7e6c4, 0xe2bf92, 0xb9c7d6], (on_rings.length() - 0.75) / 0.6);
    mix(colour, ice * if is_shaded { 0.12 } else { 1.0 }, ring_density(on_rings))
}

fn space(place: Place) -> Colour {
    let violet = hex(0x5a2a8a) * glow((place - Place::new(1.2, -0.8)).length(), 0.8);
    let teal = hex(0x0f5a78) * glow((place - Place::new(-1.3, 0.9)).length(), 0.9);
    hex(0x06081c) + violet + teal + stars(place)
}

/// The normal of a ball of radius 1, where it is seen at `place`.
fn facing(place: Place) -> Option<Point> {
    let depth_squared = 1.0 - place.length_squared();
    (depth_squared > 0.0).then(|| place.extend(depth_squared.sqrt()))
}

fn daylight(normal: Point) -> f32 {
    0.08 + normal.dot(SUN).max(0.0).powf(0.7)
}

fn clouds(normal: Point) -> Colour {
    let latitude = normal.dot(AXIS);
    let swirled = latitude + 0.012 * (13.0 * normal.x + 4.0 * (17.0 * latitude).sin()).sin();
    let bands = gradient(&CLOUDS, 0.5 + 0.52 * swirled) * (1.0 + 0.07 * (55.0 * swirled).sin());
    let to_rings = -latitude / SUN.dot(AXIS);
    let shadow =
        if to_rings > 0.0 { ring_density((normal + SUN * to_rings) * RADIUS) } else { 0.0 };
    bands * daylight(normal) * (1.0 - 0.7 * shadow)
}

fn ring_density(point: Point) -> f32 {
    let radius = point.length();
    let is_ring = (0.76..1.12).contains(&radius) || (1.17..1.36).contains(&radius);
    if is_ring { 0.55 + 0.45 * chance([42.0 * radius, 0.0], 7) } else { 0.0 }
}
