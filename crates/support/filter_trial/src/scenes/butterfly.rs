//! A butterfly on leaves, bold enough to be made out in a few thousand pixels.

use super::brush::*;

const INK: Colour = hex(0x16101c);

/// An ellipse that starts at the body.
struct Wing {
    bearing: f32,
    length: f32,
    width: f32,
}

/// The fore wing, and the hind wing under it.
const WINGS: [Wing; 2] = [
    Wing { bearing: 0.5, length: 1.3, width: 0.72 },
    Wing { bearing: -0.72, length: 0.92, width: 0.7 },
];

pub(super) fn colour(place: Place) -> Colour {
    let upright = turn(place - Place::new(0.0, -0.02), 0.16);
    let half = Place::new(upright.x.abs(), upright.y);

    let is_body = (half * Place::new(1.0, 0.16) + Place::new(0.0, 0.012)).length() < 0.065;
    let is_head = (half - Place::new(0.0, 0.34)).length() < 0.075;
    let up = half.y - 0.34;
    let is_antenna = (0.0..0.45).contains(&up) && (half.x - up * (0.2 + 0.7 * up)).abs() < 0.016;
    if is_body || is_head || is_antenna {
        return INK;
    }
    WINGS.iter().find_map(|wing| wing.colour(half)).unwrap_or_else(|| leaves(place))
}

impl Wing {
    fn colour(&self, place: Place) -> Option<Colour> {
        let local = turn(place, -self.bearing);
        let round = Place::new(2.0 * local.x / self.length - 1.0, 2.0 * local.y / self.width);
        let outward = round.length();
        if outward > 1.0 {
            return None;
        }
        if outward > 0.8 - 0.13 * round.x {
            let (rim, _) = fold(round, 18);
            let is_spot = round.x > -0.1 && (rim - Place::new(0.86, 0.0)).length() < 0.08;
            return Some(if is_spot { hex(0xfff8ec) } else { INK });
        }
        let is_vein = fold(local, 22).0.y.abs() < 0.013;
        let scales = gradient(&[0xc81e1e, 0xff6a00, 0xffa81e, 0xffe066], local.x / self.length);
        Some(if is_vein { INK } else { scales })
    }
}

/// They are out of focus.
fn leaves(place: Place) -> Colour {
    let waves = (2.6 * place.x + (3.1 * place.y).sin()).sin() * (2.2 * place.y - place.x).cos();
    gradient(&[0x0d6b6b, 0x2fa88a, 0xa6dd8a], 0.5 + 0.3 * waves + 0.2 * place.y)
}
