//! A round window of stained glass in a stone wall.

use super::brush::*;

const LEAD: Colour = hex(0x14111a);
const BLUES: [u32; 4] = [0x1d4ed8, 0x2f7bf0, 0x4338ca, 0x19a7e0];
const REDS: [u32; 4] = [0xe11d48, 0xf4511e, 0xc2185b, 0xff7043];
const GOLDS: [u32; 3] = [0xffc928, 0xffe27a, 0xff9f1c];
const GREENS: [u32; 3] = [0x12b76a, 0x7ad84a, 0x0fa3a3];

pub(super) fn colour(place: Place) -> Colour {
    let radius = place.length();
    if radius > 0.97 {
        return wall(place) * (0.35 + 0.9 * glow(radius - 0.97, 0.3));
    }
    let (petal, _) = fold(place, 12);
    let (between, _) = fold(turn(place, std::f32::consts::PI / 12.0), 12);
    let petal = Place::new(petal.x, petal.y.abs());

    // Each opening has a distance from its outline, which is negative inside it.
    let lancet = if petal.x < 0.56 {
        (petal.y - 0.225 * petal.x + 0.01).max(0.25 - petal.x)
    } else {
        (petal - Place::new(0.56, -0.06)).length() - 0.176
    };
    let openings: [(f32, &[u32]); 7] = [
        (radius - 0.075, &REDS),
        ((between - Place::new(0.155, 0.0)).length() - 0.03, &GREENS),
        (radius - 0.22, &GOLDS),
        ((petal - Place::new(0.56, 0.0)).length() - 0.055, &GOLDS),
        (lancet, &BLUES),
        ((between - Place::new(0.79, 0.0)).length() - 0.125, &REDS),
        ((petal - Place::new(0.85, 0.0)).length() - 0.055, &GREENS),
    ];
    for (distance, glass) in openings {
        if distance < -0.007 {
            let sunlight = 0.8 + 0.5 * glow((place - Place::new(-0.35, 0.4)).length(), 0.5);
            return shards(petal, glass) * sunlight;
        } else if distance < 0.002 {
            return LEAD;
        }
    }
    let moulding = if radius > 0.93 { 1.3 } else { 0.75 };
    hex(0x6b5d5a) * moulding
}

/// Pieces of glass with lead between them: the cells of a Voronoi diagram.
fn shards(place: Place, glass: &[u32]) -> Colour {
    let place = place * 15.0;
    let mut cells: [(f32, f32); 9] = std::array::from_fn(|k| {
        let step = Place::new((k % 3) as f32 - 1.0, (k / 3) as f32 - 1.0);
        ((step + to_speck(place + step, 1)).length(), chance((place + step).to_array(), 3))
    });
    cells.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [(nearest, tint), (second, _), ..] = cells;
    if second - nearest < 0.08 { LEAD } else { pick(glass, tint) * (1.1 - 0.35 * nearest) }
}

fn wall(place: Place) -> Colour {
    let course = 6.0 * place.y;
    let block = [2.8 * place.x + 0.5 * course.floor(), course];
    let is_joint = block[0].rem_euclid(1.0) < 0.025 || course.rem_euclid(1.0) < 0.055;
    if is_joint { hex(0x2a2430) } else { mix(hex(0x5d5266), hex(0x8a7468), chance(block, 5)) }
}
