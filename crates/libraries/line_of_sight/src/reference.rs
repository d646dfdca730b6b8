//! Walks each ray from the observer outward, in `f64`.

use harness::Report;
use kernels::{Cell, Observer};

use crate::{Rays, Sight, Terrain};

/// What the few roundings to `f32` do to an angle, as a share of it.
const ANGLE_ERROR: f64 = 8.0 * f32::EPSILON as f64;

pub(crate) fn check(
    report: &mut Report,
    terrain: &Terrain,
    observer: Observer,
    rays: &Rays,
    sight: &Sight,
) {
    let angles: Vec<f64> = rays.cells().map(|cell| angle(terrain, observer, cell)).collect();
    let error = |angle: f64| ANGLE_ERROR * angle.abs() + f64::from(f32::MIN_POSITIVE);
    report.check_each_close("angles", &sight.angles, |i| (angles[i], error(angles[i])));

    // A maximum rounds nothing, so the scan of the GPU's own angles must be exact.
    let own_angles: Vec<f64> = sight.angles.iter().copied().map(f64::from).collect();
    let before = steepest_before(rays, &own_angles);
    report.check_each("horizons", &sight.horizons, |i| before[i].max(own_angles[i]) as f32);

    // Where a step all but ties with the horizon, rounding may decide either way.
    let before = steepest_before(rays, &angles);
    report.check_each("visibility", &sight.is_visible, |i| {
        let is_tie = (angles[i] - before[i]).abs() <= 2.0 * error(angles[i]);
        if is_tie { sight.is_visible[i].min(1) } else { u8::from(angles[i] > before[i]) }
    });

    let mut map = vec![0; sight.map.len()];
    map[terrain.index(observer.cell)] = 1;
    for (cell, &flag) in rays.cells().zip(&sight.is_visible) {
        map[terrain.index(cell)] |= u32::from(flag);
    }
    report.check_each("map", &sight.map, |i| map[i]);
}

fn angle(terrain: &Terrain, observer: Observer, cell: Cell) -> f64 {
    let [across, down] = [0, 1].map(|axis| f64::from(cell[axis].abs_diff(observer.cell[axis])));
    let distance = (across * across + down * down).sqrt() * f64::from(observer.cell_size);
    ((f64::from(terrain.height(cell)) - f64::from(observer.eye_level)) / distance).atan()
}

/// For each step, the largest angle of the earlier steps of its ray.
fn steepest_before(rays: &Rays, angles: &[f64]) -> Vec<f64> {
    let mut before = Vec::with_capacity(angles.len());
    for ends in rays.offsets.windows(2) {
        let mut steepest = f64::NEG_INFINITY;
        for &angle in &angles[ends[0] as usize..ends[1] as usize] {
            before.push(steepest);
            steepest = steepest.max(angle);
        }
    }
    before
}
