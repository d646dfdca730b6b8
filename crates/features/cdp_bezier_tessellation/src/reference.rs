//! Checks the GPU's results in `f64`, by other formulas than the kernels'.

use kernels::{
    Curve, HEAP_FULL, MAX_VERTICES, MIN_VERTICES, Outcome, Point, VERTICES_PER_CURVATURE,
};

/// Coordinates are at most 1, and each comes from fewer than 16 roundings.
const TOLERANCE: f64 = 8.0 * f32::EPSILON as f64;

/// Whether the curve got its memory, its child grid and the right number of vertices.
pub(crate) fn outcome(curve: &Curve, &Outcome { vertices, error }: &Outcome) -> Result<(), String> {
    match error {
        0 => {}
        HEAP_FULL => return Err("found the device heap full; raise MallocHeapSize".into()),
        code => {
            return Err(format!(
                "could not launch its child (error {code}); raise DeviceRuntimePendingLaunchCount"
            ));
        }
    }
    let [start, bend, end] = curve.map(|point| point.map(f64::from));
    let distance = |[x0, y0]: [f64; 2], [x1, y1]: [f64; 2]| (x1 - x0).hypot(y1 - y0);
    let bulge = distance(bend, between(start, end, 0.5));
    let chord = distance(start, end);
    // Right at a step from one count to the next, rounding may decide either way.
    let count = |bulge: f64| {
        let wanted = if start == bend && bend == end {
            0.0
        } else {
            f64::from(VERTICES_PER_CURVATURE) * bulge / chord
        };
        wanted.floor().clamp(MIN_VERTICES.into(), MAX_VERTICES.into()) as u32
    };
    let allowed = count(bulge - TOLERANCE)..=count(bulge + TOLERANCE);
    if allowed.contains(&vertices) {
        Ok(())
    } else {
        Err(format!("has {vertices} vertices, not {}", allowed.start()))
    }
}

/// Whether `place` holds its vertex of the curve, or is untouched if the curve has no such vertex.
pub(crate) fn vertex(
    curve: &Curve,
    place: u32,
    vertices: u32,
    actual: &Point,
) -> Result<(), String> {
    if place >= vertices {
        let untouched = actual.map(f32::to_bits) == harness::poison_value::<[u32; 2]>();
        return if untouched {
            Ok(())
        } else {
            Err(format!("should be unused, but holds {actual:?}"))
        };
    }
    // De Casteljau's construction: a point between two points that slide along the control polygon.
    let [start, bend, end] = curve.map(|point| point.map(f64::from));
    let t = f64::from(place) / f64::from(vertices - 1);
    let expected = between(between(start, bend, t), between(bend, end, t), t);
    let close = (0..2).all(|axis| (f64::from(actual[axis]) - expected[axis]).abs() <= TOLERANCE);
    if close { Ok(()) } else { Err(format!("is {actual:?}, not {expected:?}")) }
}

fn between([x0, y0]: [f64; 2], [x1, y1]: [f64; 2], t: f64) -> [f64; 2] {
    [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t]
}
