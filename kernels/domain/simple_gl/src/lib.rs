//! The vertices of a rippling sheet.
#![no_std]

use simt::ViewMut2d;
use simt::math::Float;
use simt::prelude::*;

/// How fast the waves rise and fall across the sheet, in radians for each unit of length.
const FREQUENCY: f32 = 4.0;

/// Each thread writes one vertex of a sheet that reaches from -1 to 1 in x and z.
///
/// Nothing here knows of OpenGL: while it is mapped, a vertex buffer is device memory like any other.
#[kernel]
pub fn ripple(vertices: ViewMut2d<[f32; 4]>, time: f32) {
    let place @ [column, row] = thread::index_2d();
    if vertices.contains(place) {
        let [columns, rows] = vertices.size();
        let x = 2.0 * column as f32 / columns as f32 - 1.0;
        let z = 2.0 * row as f32 / rows as f32 - 1.0;
        let height = 0.5 * (FREQUENCY * x + time).sin() * (FREQUENCY * z + time).cos();
        vertices.set(place, [x, height, z, 1.0]);
    }
}
