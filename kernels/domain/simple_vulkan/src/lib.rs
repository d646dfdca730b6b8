//! A pond's surface, on which sine waves spread in rings and interfere.
#![no_std]

use simt::ViewMut2d;
use simt::math::Float;
use simt::prelude::*;

/// Where the rings start, as x and z. The pond reaches from -1 to 1 in both.
pub const SOURCES: [[f32; 2]; 3] = [[-0.45, 0.3], [0.5, 0.35], [0.05, -0.5]];

/// How close the rings are, in radians for each unit of length.
pub const WAVE_NUMBER: f32 = 30.0;

/// A wave's height at its source. It has fallen to half at a distance of 1.
pub const AMPLITUDE: f32 = 0.016;

/// How far the sources are above the pond. It rounds off the tip that each would have.
pub const ELEVATION: f32 = 0.06;

/// The height of the surface, and its slopes along x and z, which the lighting needs.
pub type Vertex = [f32; 3];

/// Each thread writes one vertex.
///
/// Nothing here knows of Vulkan: once it is imported, a vertex buffer is device memory like any other.
#[kernel]
pub fn waves(vertices: ViewMut2d<Vertex>, time: f32) {
    let place @ [column, row] = thread::index_2d();
    if vertices.contains(place) {
        let [columns, rows] = vertices.size();
        let x = 2.0 * column as f32 / (columns - 1) as f32 - 1.0;
        let z = 2.0 * row as f32 / (rows - 1) as f32 - 1.0;
        let mut vertex = [0.0; 3];
        for [source_x, source_z] in SOURCES {
            let away = [x - source_x, z - source_z];
            let distance = (away[0] * away[0] + away[1] * away[1] + ELEVATION * ELEVATION).sqrt();
            let phase = WAVE_NUMBER * distance - time;
            let height = AMPLITUDE * phase.sin() / (1.0 + distance);
            let outward_slope = (AMPLITUDE * WAVE_NUMBER * phase.cos() - height) / (1.0 + distance);
            vertex[0] += height;
            vertex[1] += outward_slope * away[0] / distance;
            vertex[2] += outward_slope * away[1] / distance;
        }
        vertices.set(place, vertex);
    }
}

/// Keeps its stream busy, and does nothing else.
#[kernel]
pub fn dawdle(nanoseconds: u64) {
    simt::clock::spin(nanoseconds);
}
