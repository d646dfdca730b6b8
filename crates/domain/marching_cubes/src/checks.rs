//! Each step against the host, the methods against each other, and a sphere against geometry.

use std::f64::consts::PI;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use cust::prelude::*;
use harness::{Gpu, Report, Result, poisoned};
use kernels::Mesh;
use volume_trial::Volume;

use crate::extract::{Extractor, Method};
use crate::grid::{Grid, Levels};
use crate::reference::{self, Reference};
use crate::surface::{Surface, Vertex};

/// Checks the last frame's `surface`, and gives the list of its occupied cells.
pub(crate) fn all(
    gpu: &Gpu,
    report: &mut Report,
    grid: &Grid,
    surface: &Surface,
    isovalue: f32,
    is_smooth: bool,
) -> Result<Vec<u32>> {
    let expected = reference::march(&grid.levels, isovalue, is_smooth);
    report.check_eq("triangles", surface.positions.len() / 3, expected.vertices.len() / 3);
    if expected.vertices.is_empty() {
        report.show(
            "No level is above the isovalue, so there is no surface. Try a lower --isovalue.",
        );
    } else {
        vertices(report, surface, &expected, reference::position_error(&grid.levels));
        report.check_all("watertight", surface.seams());
    }

    let mut cells = Vec::new();
    for &method in Method::value_variants() {
        let mut extractor = Extractor::new(gpu, grid, method)?;
        let (own, time) = extract(&mut extractor, isovalue, is_smooth, gpu.default_size(11, 1))?;
        report.time(format!("{}, by the host's clock", method.name()), time);
        let is_right = own.positions.len() == expected.vertices.len()
            && (&own.positions, &own.normals) == (&surface.positions, &surface.normals);
        report.check_eq(format!("{} gives the same mesh", method.name()), is_right, true);

        if method == Method::Compacted {
            let counts = extractor.counts.as_host_vec()?;
            report.check_each("each cell's count", &counts, |cell| expected.counts[cell].into());
            cells = extractor.occupied_cells()?;
            occupied_cells(report, &cells, &expected);
        }
    }
    Ok(cells)
}

fn vertices(report: &mut Report, surface: &Surface, expected: &Reference, position_error: f64) {
    let component = |i: usize, vector: fn(&reference::Expected) -> [f64; 4]| {
        expected.vertices.get(i / 4).map_or(f64::NAN, |vertex| vector(vertex)[i % 4])
    };
    report.check_each_close("positions", bytemuck::cast_slice::<_, f32>(&surface.positions), |i| {
        (component(i, |vertex| vertex.position.extend(1.0).0), position_error)
    });
    report.check_each_close("normals", bytemuck::cast_slice::<_, f32>(&surface.normals), |i| {
        let error = expected.vertices.get(i / 4).map_or(0.0, |vertex| vertex.normal_error);
        (component(i, |vertex| vertex.normal.extend(0.0).0), error)
    });
}

fn occupied_cells(report: &mut Report, cells: &[u32], expected: &Reference) {
    let mut occupied =
        (0..).zip(&expected.counts).filter(|(_, count)| **count > 0).map(|(cell, _)| cell);
    // Each list ends with `None`, so that a short one fails and an empty one has something to compare.
    let listed = Vec::from_iter(cells.iter().copied().map(Some).chain([None]));
    report.check_each("the list of occupied cells", &listed, |_| occupied.next());
}

/// A sampled ball gives one closed surface, with the area and the volume of a sphere.
pub(crate) fn sphere(gpu: &Gpu, report: &mut Report, method: Method) -> Result<()> {
    let side: usize = gpu.default_size(64, 14);
    let radius = 0.4 * side as f64;
    let volume = Volume::from_fn([side; 3], |point| {
        let [x, y, z] = point.map(|at| at as f64 - 0.47 * side as f64);
        (127.5 + 60.0 * (radius - x.hypot(y).hypot(z))).round() as u8
    });
    let grid = Grid::upload(Levels::closed(volume))?;
    let (surface, _) = extract(&mut Extractor::new(gpu, &grid, method)?, 127.5, false, 1)?;

    report.check_all("a sphere is watertight", surface.seams());
    report.check_eq("its Euler characteristic", surface.euler_characteristic(), 2);
    // Flat triangles lie inside the sphere, by a share that falls with the square of the radius.
    let share = 0.002 + 1.0 / (radius * radius);
    let area = 4.0 * PI * radius * radius;
    report.check_close("its area", surface.area(), area, share * area);
    let enclosed = area * radius / 3.0;
    report.check_close("its volume", surface.volume(), enclosed, share * enclosed);
    Ok(())
}

/// A surface in ordinary device memory, and the least time of this many runs.
fn extract(
    extractor: &mut Extractor,
    isovalue: f32,
    is_smooth: bool,
    runs: usize,
) -> Result<(Surface, Duration)> {
    let len = 3 * extractor.count(isovalue)?;
    let mut positions: DeviceBuffer<Vertex> = poisoned(len)?;
    let mut normals: DeviceBuffer<Vertex> = poisoned(len)?;
    let mut least = Duration::MAX;
    for _ in 0..runs {
        let start = Instant::now();
        extractor.count(isovalue)?;
        extractor.write(Mesh::args(&mut positions, &mut normals, is_smooth))?;
        least = least.min(start.elapsed());
    }
    Ok((Surface { positions: positions.as_host_vec()?, normals: normals.as_host_vec()? }, least))
}
