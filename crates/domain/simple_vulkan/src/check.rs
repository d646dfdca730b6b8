//! Holds what Vulkan saw against the waves' formula, in double precision.

use harness::{Report, Result};
use kernels::{AMPLITUDE, ELEVATION, SOURCES, Vertex, WAVE_NUMBER};
use viewer::vulkan::Download;

/// What rounding to `f32` can add to a height. One frame moves a wave by a thousand times as much.
const TOLERANCE: f64 = 1e-6;

/// Slopes are checked against the heights this far to either side, and not against their own formula.
const STEP: f64 = 1e-6;

/// Each snapshot has the time of its frame.
pub(crate) fn frames(
    report: &mut Report,
    name: &str,
    snapshots: Vec<(f32, Download<Vertex>)>,
    side: usize,
) -> Result<()> {
    let mut times = Vec::new();
    let mut vertices = Vec::new();
    for (time, snapshot) in snapshots {
        times.push(f64::from(time));
        vertices.extend(snapshot.wait()?);
    }
    let coordinate = |index: usize| (2 * index) as f64 / (side - 1) as f64 - 1.0;
    let slope_tolerance = f64::from(WAVE_NUMBER) * TOLERANCE;
    report.check_each_close(name, vertices.as_flattened(), |i| {
        let vertex = i / 3;
        let x = coordinate(vertex % side);
        let z = coordinate(vertex / side % side);
        let time = times[vertex / (side * side)];
        let slope =
            |dx, dz| (height(x + dx, z + dz, time) - height(x - dx, z - dz, time)) / (2.0 * STEP);
        match i % 3 {
            0 => (height(x, z, time), TOLERANCE),
            1 => (slope(STEP, 0.0), slope_tolerance),
            _ => (slope(0.0, STEP), slope_tolerance),
        }
    });
    Ok(())
}

fn height(x: f64, z: f64, time: f64) -> f64 {
    let wave = |[source_x, source_z]: [f32; 2]| {
        let across = (x - f64::from(source_x)).hypot(z - f64::from(source_z));
        let distance = across.hypot(ELEVATION.into());
        (f64::from(WAVE_NUMBER) * distance - time).sin() / (1.0 + distance)
    };
    f64::from(AMPLITUDE) * SOURCES.map(wave).iter().sum::<f64>()
}
