//! Polished balls on a tiled floor, by ray tracing.

use simt::vector::Vec3;

use super::brush::*;

type Point = Vec3<f32>;

/// It rests on the floor, at this `x` and `z`.
struct Ball {
    at: [f32; 2],
    radius: f32,
    paint: u32,
    /// The share of the light that it mirrors.
    shine: f32,
}

const BALLS: [Ball; 7] = [
    Ball { at: [0.1, 0.6], radius: 1.15, paint: 0xe8e8f0, shine: 0.85 },
    Ball { at: [-1.9, -0.3], radius: 0.7, paint: 0xe0263c, shine: 0.3 },
    Ball { at: [1.85, -0.6], radius: 0.62, paint: 0x1668e3, shine: 0.3 },
    Ball { at: [-0.65, -1.7], radius: 0.36, paint: 0xffb81c, shine: 0.3 },
    Ball { at: [0.7, -2.0], radius: 0.27, paint: 0x12b886, shine: 0.3 },
    Ball { at: [3.3, 3.0], radius: 0.95, paint: 0xff7a1a, shine: 0.45 },
    Ball { at: [-3.4, 3.8], radius: 1.0, paint: 0x8e44e0, shine: 0.45 },
];

/// Toward the sun. Its length is 1.
const SUN: Point = Point::new(-0.48, 0.64, -0.6);

pub(super) fn colour(place: Place) -> Colour {
    let lowered = turn(Place::new(2.3, place.y), -0.24);
    trace(Point::new(0.0, 2.1, -5.6), Point::new(place.x, lowered.y, lowered.x).normalize(), 3)
}

fn trace(from: Point, toward: Point, bounces: u32) -> Colour {
    let sky = gradient(&[0xfde3c4, 0x8fc1f0, 0x3b74c9, 0x27509c], 2.0 * toward.y);
    let (distance, ball) = match nearest_ball(from, toward) {
        Some((distance, ball)) => (distance, Some(ball)),
        None if toward.y < 0.0 => (-from.y / toward.y, None),
        None => return sky,
    };
    let point = from + toward * distance;
    let tiles_away = (point.x + point.z).floor() + (point.x - point.z).floor();
    let tile = if tiles_away % 2.0 == 0.0 { 0x6f6a78 } else { 0xf3e9d8 };
    let (normal, paint, shine) = match ball {
        Some(ball) => ((point - ball.centre()) / ball.radius, ball.paint, ball.shine),
        None => (Point::new(0.0, 1.0, 0.0), tile, 0.18),
    };

    let lifted = point + normal * 1e-3;
    let sunlight = if nearest_ball(lifted, SUN).is_some() { 0.0 } else { normal.dot(SUN).max(0.0) };
    let mirrored = toward - normal * (2.0 * toward.dot(normal));
    let mut colour = hex(paint) * (0.45 + 0.7 * sunlight);
    if bounces > 0 {
        colour = mix(colour, trace(lifted, mirrored, bounces - 1), shine);
    }
    colour += Colour::splat(sunlight * mirrored.dot(SUN).max(0.0).powi(90));
    mix(sky, colour, glow(distance, 16.0).powi(2) * 1.5)
}

fn nearest_ball(from: Point, toward: Point) -> Option<(f32, &'static Ball)> {
    let hits = BALLS.iter().filter_map(|ball| {
        let to_centre = ball.centre() - from;
        let along = to_centre.dot(toward);
        let inside = ball.radius.powi(2) - to_centre.length_squared() + along * along;
        (along > 0.0 && inside > 0.0).then(|| (along - inside.sqrt(), ball))
    });
    hits.min_by(|one, other| one.0.total_cmp(&other.0))
}

impl Ball {
    fn centre(&self) -> Point {
        Point::new(self.at[0], self.radius, self.at[1])
    }
}
