//! What the scenes are painted with.

use simt::vector::{Vec2, Vec3};

/// Red, green and blue, each from 0 to 1.
pub(super) type Colour = Vec3<f32>;

pub(super) type Place = Vec2<f32>;

/// A colour as a web page would give it.
pub(super) const fn hex(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Colour::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub(super) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    from + (to - from) * share.clamp(0.0, 1.0)
}

/// The colour that is `share` of the way along evenly spaced stops.
pub(super) fn gradient(stops: &[u32], share: f32) -> Colour {
    let along = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let stop = (along as usize).min(stops.len() - 2);
    mix(hex(stops[stop]), hex(stops[stop + 1]), along - stop as f32)
}

/// One of some colours, by a `chance` from 0 to 1.
pub(super) fn pick(colours: &[u32], chance: f32) -> Colour {
    hex(colours[(chance * colours.len() as f32) as usize % colours.len()])
}

/// Falls from 1 at a distance of 0 to a half at `reach`, and on toward 0.
pub(super) fn glow(distance: f32, reach: f32) -> f32 {
    1.0 / (1.0 + (distance / reach).powi(2))
}

/// `place`, turned anticlockwise about (0, 0).
pub(super) fn turn(place: Place, radians: f32) -> Place {
    let (sin, cos) = radians.sin_cos();
    Place::new(cos * place.x - sin * place.y, sin * place.x + cos * place.y)
}

/// `place`, turned into the one of `count` equal sectors that lies along x, and its own sector's number.
pub(super) fn fold(place: Place, count: u32) -> (Place, f32) {
    let angle = std::f32::consts::TAU / count as f32;
    let sector = (place.y.atan2(place.x) / angle).round().rem_euclid(count as f32);
    (turn(place, -sector * angle), sector)
}

/// A number from 0 up to 1 that looks random, and is the same all over a square of side 1.
pub(super) fn chance([x, y]: [f32; 2], seed: u32) -> f32 {
    let mut bits = u64::from(seed);
    for coordinate in [x, y, 0.0] {
        bits = (bits ^ (bits >> 29) ^ coordinate.floor() as i64 as u64).wrapping_add(1);
        bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// The way to a point that is somewhere near the middle of the square of side 1 around `place`.
pub(super) fn to_speck(place: Place, seed: u32) -> Place {
    let inside = |seed| 0.2 + 0.6 * chance(place.to_array(), seed);
    place.map(f32::floor) + Place::new(inside(seed), inside(seed + 1)) - place
}

/// The light of a starry sky.
pub(super) fn stars(place: Place) -> Colour {
    let place = place * 14.0;
    let radius = 0.06 * chance(place.to_array(), 1).powi(3) + 0.005;
    let tint = pick(&[0xffffff, 0xbcd4ff, 0xffe2b8], chance(place.to_array(), 2));
    tint * glow(to_speck(place, 3).length(), radius).powi(2) * 1.5
}
