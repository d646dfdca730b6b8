//! The vertices of a rippling sheet, and the normals that light it.
#![no_std]

use simt::ViewMut2d;
use simt::math::Float;
use simt::prelude::*;

/// How fast the waves rise and fall across the sheet, in radians for each unit of length.
const FREQUENCY: f32 = 4.0;

/// The height of a crest.
const AMPLITUDE: f32 = 0.5;

/// Each thread writes one vertex of a sheet that reaches from -1 to 1 in x and z, and its *normal*:
/// the direction at a right angle to the sheet.
#[kernel]
pub fn ripple(positions: ViewMut2d<[f32; 4]>, normals: ViewMut2d<[f32; 3]>, time: f32) {
    let place @ [column, row] = thread::index_2d();
    if !positions.contains(place) {
        return;
    }
    let side = positions.size()[0] as f32;
    let x = 2.0 * column as f32 / side - 1.0;
    let z = 2.0 * row as f32 / side - 1.0;
    let (sin_x, cos_x) = (FREQUENCY * x + time).sin_cos();
    let (sin_z, cos_z) = (FREQUENCY * z + time).sin_cos();
    positions.set(place, [x, AMPLITUDE * sin_x * cos_z, z, 1.0]);

    // The formula's derivatives give the slopes, so no thread needs a neighbour's height.
    let slope_x = AMPLITUDE * FREQUENCY * cos_x * cos_z;
    let slope_z = -AMPLITUDE * FREQUENCY * sin_x * sin_z;
    let scale = (1.0 + slope_x * slope_x + slope_z * slope_z).rsqrt();
    normals.set(place, [-slope_x * scale, scale, -slope_z * scale]);
}
